export function fullName({
  first_name,
  last_name,
  username,
}: Record<'first_name' | 'last_name' | 'username', string>): string {
  return `${first_name} ${last_name}`.trim() || username;
}
