//! Names and help for the options that many engines share.

use egui::{Align, FontId, Rect, Ui};

use crate::gui::look::{Theme, controls, fonts};
use crate::tr;
use crate::usi::THREADS;

/// The spellings of an option, and the keys of its name and its help.
const COMMON: &[(&[&str], &str, &str)] = &[
    (&THREADS, "option-threads", "option-threads-help"),
    (&["USI_Hash", "Hash"], "option-hash", "option-hash-help"),
    (&["MultiPV", "USI_MultiPV"], "option-multipv", "option-multipv-help"),
    (&["USI_Ponder", "Ponder"], "option-ponder", "option-ponder-help"),
    (&["Stochastic_Ponder"], "option-stochastic-ponder", "option-stochastic-ponder-help"),
    (&["EvalDir"], "option-eval-dir", "option-eval-dir-help"),
    (&["EvalFile", "DNN_Model", "DNN_Model1"], "option-eval-file", "option-eval-file-help"),
    (&["FV_SCALE"], "option-fv-scale", "option-fv-scale-help"),
    (&["DNN_Batch_Size", "DNN_Batch_Size1"], "option-batch", "option-batch-help"),
    (&["USI_OwnBook", "OwnBook"], "option-own-book", "option-own-book-help"),
    (&["BookFile", "Book_File"], "option-book-file", "option-book-file-help"),
    (&["BookDir"], "option-book-dir", "option-book-dir-help"),
    (&["BookMoves"], "option-book-moves", "option-book-moves-help"),
    (&["BookEvalDiff"], "option-book-eval-diff", "option-book-eval-diff-help"),
    (&["BookOnTheFly"], "option-book-on-the-fly", "option-book-on-the-fly-help"),
    (&["NarrowBook"], "option-narrow-book", "option-narrow-book-help"),
    (&["DepthLimit"], "option-depth-limit", "option-depth-limit-help"),
    (&["NodesLimit"], "option-nodes-limit", "option-nodes-limit-help"),
    (&["Skill_Level", "SkillLevel", "Skill Level"], "option-skill", "option-skill-help"),
    (&["NetworkDelay", "Byoyomi_Margin", "Move Overhead"], "option-delay", "option-delay-help"),
    (&["NetworkDelay2"], "option-last-delay", "option-last-delay-help"),
    (&["MinimumThinkingTime", "Minimum_Thinking_Time"], "option-least-time", "option-least-time-help"),
    (&["SlowMover", "Slow_Mover", "Slow Mover"], "option-slow-mover", "option-slow-mover-help"),
    (&["ResignValue"], "option-resign", "option-resign-help"),
    (&["DrawValueBlack"], "option-draw-black", "option-draw-black-help"),
    (&["DrawValueWhite"], "option-draw-white", "option-draw-white-help"),
    (&["MaxMovesToDraw", "Draw_Ply"], "option-max-moves", "option-max-moves-help"),
    (&["EnteringKingRule"], "option-entering-king", "option-entering-king-help"),
    (&["PvInterval", "PV_Interval"], "option-pv-interval", "option-pv-interval-help"),
    (&["ConsiderationMode"], "option-consideration", "option-consideration-help"),
    (&["OutputFailLHPV"], "option-bounds", "option-bounds-help"),
    (&["GenerateAllLegalMoves"], "option-all-moves", "option-all-moves-help"),
    (&["Clear Hash", "Clear_Hash"], "option-clear-hash", "option-clear-hash-help"),
];

pub struct OptionHelp {
    pub title: String,
    pub help: String,
}

pub fn of(option: &str) -> Option<OptionHelp> {
    let is_it = |spelling: &&str| spelling.eq_ignore_ascii_case(option);
    let &(_, title, help) = COMMON.iter().find(|(spellings, ..)| spellings.iter().any(is_it))?;
    Some(OptionHelp { title: tr!(title), help: tr!(help) })
}

/// Paints an option's name in the user's language, and after it the engine's own word for it.
pub fn paint_name(ui: &Ui, mut cell: Rect, option: &str, help: Option<&OptionHelp>, is_bold: bool) {
    let colors = Theme::of(ui).window;
    let font = if is_bold { fonts::bold(13.5) } else { FontId::proportional(13.5) };
    let title = help.map_or(option, |help| &help.title);
    cell.min.x = controls::text_in(ui, cell, Align::Min, title, font, colors.text).right() + 8.0;
    if title != option && cell.width() > 30.0 {
        controls::text_in(ui, cell, Align::Min, option, FontId::proportional(11.5), colors.faint_text);
    }
}
