// The next face, for a turn that remembers only its points and how many dice have scored or shown 0.

/**
 * Weighs every hand by those three counts, in one pass over the dice. Each die stays in the bag, joins the
 * hand, or is set aside as the next die to be drawn. Only hands with fewer points than `cap` are kept.
 */
export class NextFaces {
  constructor(dice, cap) {
    this.cap = cap;
    this.faces = Math.max(...dice.flatMap((die) => die.faces)) + 1;
    this.mostDice = dice.length;
    // A hand has a weight for each next face, and after those one for "no next die yet".
    this.ways = new Float64Array(this.place(dice.length + 1, 0, 0));
    this.ways[this.faces] = 1;
    dice.forEach((die, seen) => this.addDie(die, seen));
  }

  /** Returns a weight for each face of the next die. */
  weights(scored, zeros, points) {
    const hand = this.place(scored, zeros, points);
    return this.ways.subarray(hand, hand + this.faces);
  }

  place(scored, zeros, points) {
    const counts = scored * (this.mostDice + 1) + zeros;
    return (counts * this.cap + points) * (this.faces + 1);
  }

  /** Larger hands are done first, so that none gets this die twice. */
  addDie(die, seen) {
    for (let scored = seen; scored >= 0; scored--) {
      for (let zeros = seen - scored; zeros >= 0; zeros--) {
        for (let points = scored; points < this.cap; points++) this.addToHand(die, scored, zeros, points);
      }
    }
  }

  addToHand(die, scored, zeros, points) {
    const { ways, faces } = this;
    const hand = this.place(scored, zeros, points);
    const withoutNextDie = ways[hand + faces];
    if (withoutNextDie === 0) return;

    for (const face of die.faces) {
      if (points + face >= this.cap) continue;
      const larger =
        face > 0 ? this.place(scored + 1, zeros, points + face) : this.place(scored, zeros + 1, points);
      for (let next = 0; next <= faces; next++) ways[larger + next] += ways[hand + next];
    }
    for (const face of die.faces) ways[hand + face] += withoutNextDie;
  }
}
