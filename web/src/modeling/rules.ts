/** The server reads the rules that a model spells out, and writes them. What it has said of a text
 * is remembered, so the panel can show a rule at once, also after an undo. */
import { api } from '../lib/api/client';
import type { Condition, Quorum } from '../lib/api/types';

export type { Condition, Quorum };
export type Comparison = Condition['comparisons'][number];

const ITEMS_MAX = 100;

class Rules<Text, Rule> {
  private readonly known = new Map<string, Rule | null>();

  constructor(private readonly route: string) {}

  private async ask(items: ({ text: Text } | { rule: Rule })[]) {
    const answer = await api.ask<{ items: { text: Text; rule: Rule | null }[] }>(this.route, {
      items,
    });
    for (const { text, rule } of answer.items) this.known.set(JSON.stringify(text), rule);
    return answer.items;
  }

  /** Undefined for a text that was written by hand, or has not been learnt. */
  of(text: Text): Rule | undefined {
    return this.known.get(JSON.stringify(text)) ?? undefined;
  }

  remember(text: Text, rule: Rule) {
    this.known.set(JSON.stringify(text), rule);
  }

  /** It never fails: a text that the server has not read is shown as the formula that it is. */
  async learn(texts: Text[]) {
    const distinct = new Map(texts.map((text) => [JSON.stringify(text), { text }]));
    const items = [...distinct].flatMap(([key, item]) => (this.known.has(key) ? [] : item));
    while (items.length > 0) await this.ask(items.splice(0, ITEMS_MAX)).catch(() => undefined);
  }

  async write(rule: Rule): Promise<Text> {
    const [{ text }] = (await this.ask([{ rule }])) as [{ text: Text; rule: Rule }];
    return text;
  }
}

export const conditions = new Rules<string, Condition>('/models/conditions');
export const quorums = new Rules<{ completion: string; pass: string; isVote: boolean }, Quorum>(
  '/models/quorums',
);
