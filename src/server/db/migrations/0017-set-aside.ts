import type { SchemaKit } from '../schema-kit.ts';

export async function addSetAside({ column }: SchemaKit): Promise<void> {
  await column('listings', 'retry_at', 'text?');
}
