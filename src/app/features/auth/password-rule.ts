const MIN_LENGTH = 8;

/** Not the `min` rule, which would take a password of digits for a number. */
export function longEnough(password: string): string | undefined {
  return password.length < MIN_LENGTH
    ? `The Password must be longer than ${MIN_LENGTH} characters`
    : undefined;
}
