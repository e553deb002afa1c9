import { ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createRestores({ column }: SchemaKit): Promise<void> {
  await column('channels', 'catching_up', ZERO);
}
