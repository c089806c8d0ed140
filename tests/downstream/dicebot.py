"""A program that depends on dwevo. It runs in the light build, and passes mypy --strict."""

import random
from fractions import Fraction
from typing import assert_type

import dwevo


def likeliest(chances: dwevo.Distribution) -> Fraction:
    return max(chances.values())


def main() -> None:
    bag, rng = dwevo.bag(), random.Random(1)
    total = assert_type(bag.total(2), dwevo.Distribution[int])
    assert_type(2 * (total + total) - 1, dwevo.Distribution[int])
    assert_type(-(3 @ total) // 2 + dwevo.die("P"), dwevo.Distribution[int])
    assert_type(total.map(str), dwevo.Distribution[str])
    assert_type(total.map(lambda points: total), dwevo.Distribution[int])
    assert_type(total.given(lambda points: points > 0).sample(rng=rng), int)
    print(likeliest(total), assert_type(bag.roll(rng=rng), int), bag.draw(2, rng)[0])
    print(dwevo.die("P").toss(rng), bag.choose_by_d30(rng))

    burst = dwevo.Burst(target=9).start()
    while not burst.is_over:
        burst = burst.play(dwevo.hold_at(5)(burst), rng)
    auction = dwevo.Auction().start()
    while not auction.is_over:
        auction = auction.play(
            dwevo.random_play()(auction, rng) if auction.actions() else None, rng
        )
    print(burst.scores, auction.sums)


if __name__ == "__main__":
    main()
