/** Seeded chance, for property tests. */
export class Dice {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % limit;
  }

  oneIn = (count: number) => this.below(count) === 0;
  pick = <Item>(items: readonly Item[]) => items[this.below(items.length)] as Item;
  some = <Item>(most: number, make: () => Item) =>
    Array.from({ length: this.below(most + 1) }, make);
}
