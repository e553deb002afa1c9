import { ACCOUNT, refersTo, UNIQUE, type SchemaKit } from '../schema-kit.ts';

export async function createListingImports({ table, column, index }: SchemaKit): Promise<void> {
  await column('listings', 'read_at', 'text?');
  await column('listings', 'matches', 'text?');
  await column('listings', 'import_result', 'text?');
  await index('listings', ['channel_id', 'id'], { where: 'product_id is null' });
  await index('listings', ['channel_id', 'parent_id'], { where: 'parent_id is not null' });

  const ofTask = { account_id: ACCOUNT, task_id: refersTo('tasks', { cascade: true }) };
  await table('listing_imports', {
    ...ofTask,
    channel_id: refersTo('channels', { cascade: true }),
    step: 'int',
    updated_at: 'text',
  });
  await index('listing_imports', ['channel_id'], UNIQUE);

  await table('listing_batches', { ...ofTask, decisions: 'text' });
  await index('listing_batches', ['task_id'], UNIQUE);
}
