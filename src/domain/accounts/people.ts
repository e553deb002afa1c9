type Names = Record<'first_name' | 'last_name' | 'username', string>;

export function fullName({ first_name, last_name, username }: Names): string {
  return `${first_name} ${last_name}`.trim() || username;
}

/** Somebody who has only been invited has no name yet. */
export function nameOrEmail(person: Names & { email: string }): string {
  return fullName(person) || person.email;
}
