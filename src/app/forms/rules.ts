/** Rules joined by `|`: `required`, `min:N` and `max:N`. */
export type Rules = string;

/** The first rule that a value breaks, as a sentence. Only `required` minds an empty value. */
export function checkRules(field: string, value: unknown, rules: Rules): string | undefined {
  const empty = value === undefined || value === null || value === '';
  for (const rule of rules.split('|')) {
    const [name, limit] = rule.split(':');
    if (name === 'required' && empty) return `The ${field} field is required`;
    const problem =
      (name === 'min' || name === 'max') && !empty && checkLimit(name, Number(limit), value);
    if (problem) return `The ${field} ${problem}`;
  }
  return undefined;
}

function checkLimit(rule: 'min' | 'max', limit: number, value: unknown): string | undefined {
  const text = String(value);
  const numeric = text.trim() !== '' && Number.isFinite(Number(text));
  const size = numeric ? Number(text) : text.length;

  if (rule === 'min' && size < limit)
    return numeric ? `must be greater than ${limit}` : `must be longer than ${limit} characters`;
  if (rule === 'max' && size > limit)
    return numeric ? `must be less than ${limit}` : `must be shorter than ${limit} characters`;
  return undefined;
}

/** For fields that take a count. */
export function wholeNumber(value: string): string | undefined {
  return value === '' || /^[+-]?\d{1,9}$/.test(value.trim()) ? undefined : 'Enter a whole number.';
}
