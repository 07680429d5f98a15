const isList = (value: unknown): value is readonly string[] => Array.isArray(value);

function without(items: readonly string[], others: readonly string[]) {
  const unwanted = new Set(others);
  return items.filter((item) => !unwanted.has(item));
}

/** The body that says only what a dialog has changed, and of a list only its additions and removals,
 * so that whatever somebody else has saved meanwhile stands. */
export function changesOf<Settings extends object>(
  opened: Partial<NoInfer<Settings>>,
  edited: Settings,
) {
  const changes: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(edited)) {
    const before: unknown = opened[name as keyof Settings];
    if (isList(before) && isList(value)) {
      changes[name] = { add: without(value, before), remove: without(before, value) };
    } else if (value !== before) {
      changes[name] = value;
    }
  }
  return changes;
}
