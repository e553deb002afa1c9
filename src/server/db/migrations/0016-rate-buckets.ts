import { UNIQUE, ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createRateBuckets({ table, index }: SchemaKit): Promise<void> {
  await table('rate_buckets', { key: 'text', calls: ZERO, until_ms: 'int' });
  await index('rate_buckets', ['key'], UNIQUE);
}
