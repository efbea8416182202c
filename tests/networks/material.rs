//! A network that counts material, for tests that need one which knows who is winning.

/// A K+P network of 32x2-8-8. Each point of lead adds about 16 times `weight` to its sum.
pub fn material_network(weight: i8) -> Vec<u8> {
    const WIDTH: usize = 32;
    // The first row of each kind of the own pieces, how many rows it has, and its worth.
    let in_hand = [(1, 18, 1), (39, 4, 2), (49, 4, 2), (59, 4, 3), (69, 4, 3), (79, 2, 5), (85, 2, 6)];
    let kinds = [1, 2, 2, 3, 3, 5, 6, 6, 7].into_iter().enumerate();
    let on_board = kinds.map(|(kind, worth)| (90 + 162 * kind, 81, worth));
    let mut sums = vec![0_i16; WIDTH * (1 + 1710)];
    for (first, count, worth) in in_hand.into_iter().chain(on_board) {
        for row in first..first + count {
            sums[WIDTH * (1 + row)] = worth;
        }
    }
    // Four outputs have the mover's lead, and four the other side's.
    let sign = |output: usize| if output < 4 { 1 } else { -1 };
    let mut first = [[0_i8; 2 * WIDTH]; 8];
    let mut second = [[0_i8; 32]; 8];
    let mut last = [0_i8; 32];
    for output in 0..8 {
        first[output][0] = 127 * sign(output);
        first[output][WIDTH] = -127 * sign(output);
        second[output][output] = 127;
        last[output] = weight * sign(output);
    }
    let mut file = [0x7af3_2f16_u32, 0, 0, 0].map(u32::to_le_bytes).concat();
    file.extend(sums.into_iter().flat_map(i16::to_le_bytes));
    file.extend([0; 4]);
    for (outputs, weights) in [(8, first.as_flattened()), (8, second.as_flattened()), (1, &last)] {
        file.extend(vec![0; 4 * outputs]);
        file.extend(weights.iter().map(|weight| weight.cast_unsigned()));
    }
    file
}
