//! The move generator, run with the best instructions that this processor has.
//!
//! Every kernel finds the moves by the same source. With AVX-512 they are written in another way.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
mod kernel;
mod lanes;
mod long_hops;
mod route;
mod shifts;

use rules_core::support::Cpu;

pub(crate) use self::kernel::has_plain_step;
pub(crate) use self::route::Traveller;
use crate::{MoveList, Position, Seat};

/// How many steps and chains `seat` has.
#[inline]
pub(crate) fn count(position: &Position, seat: Seat) -> usize {
    count_on(Cpu::best(), position, seat)
}

/// Appends the steps of `seat`, and then its chains.
#[inline]
pub(crate) fn list(position: &Position, seat: Seat, out: &mut MoveList) {
    list_on(Cpu::best(), position, seat, out);
}

fn count_on(cpu: Cpu, position: &Position, seat: Seat) -> usize {
    cpu.run(
        #[inline(always)]
        |_| kernel::count(position, seat),
    )
}

fn list_on(cpu: Cpu, position: &Position, seat: Seat, out: &mut MoveList) {
    cpu.run(
        #[inline(always)]
        |cpu| kernel::list(cpu, position, seat, out),
    );
}

#[cfg(test)]
mod tests {
    use std::eprintln;
    use std::string::ToString;

    use rules_core::support::mix;
    use rules_core::testing::random_positions;

    use super::*;
    use crate::{HouseRule, Rules, Variant};

    #[test]
    fn every_kernel_gives_the_same_moves_in_the_same_order() {
        let mut digest = 0;
        for &variant in Variant::ALL {
            let plain = Rules::new(variant).without(HouseRule::AntiSpoiling);
            let rules = [plain, plain.with(HouseRule::LongHops).unwrap()];
            let games = rules.map(|rules| random_positions(&Position::new(rules), 1).take(1000));
            for position in games.into_iter().flatten() {
                let seat = position.seat_to_move();
                let mut chosen = MoveList::default();
                list(&position, seat, &mut chosen);
                for cpu in Cpu::all() {
                    let mut other = MoveList::default();
                    list_on(cpu, &position, seat, &mut other);
                    assert_eq!(other, chosen, "{cpu:?} in {position}");
                    assert_eq!(
                        count_on(cpu, &position, seat),
                        chosen.len(),
                        "{cpu:?} in {position}"
                    );
                }
                for letter in chosen.iter().flat_map(|mv| mv.to_string().into_bytes()) {
                    digest = mix(digest ^ u64::from(letter));
                }
            }
        }
        // The same on every target, which compares kernels that cannot run in one program.
        assert_eq!(digest, 0x8b26_28f0_7bce_567d);
        eprintln!("halma: compared the kernels {:?}", Cpu::all().collect::<std::vec::Vec<_>>());
    }
}
