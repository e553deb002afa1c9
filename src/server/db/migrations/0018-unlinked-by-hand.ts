import { ZERO, type SchemaKit } from '../schema-kit.ts';

export async function addUnlinkedByHand({ column }: SchemaKit): Promise<void> {
  await column('listings', 'unlinked_by_hand', ZERO);
}
