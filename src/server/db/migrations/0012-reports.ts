import { ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createReports({ column }: SchemaKit): Promise<void> {
  await column('order_lines', 'unit_cost', 'int?');
  await column('purchase_orders', 'draft', ZERO);
}
