import type { WriteContext } from '../../context.ts';

/** Removes all that names an order's buyer. Amounts and tracking numbers stay. */
export async function eraseShippingData({ db }: WriteContext, orderId: number): Promise<void> {
  const labels = db.selectFrom('shipping_labels').select('id').where('order_id', '=', orderId);
  await db.deleteFrom('shipping_files').where('label_id', 'in', labels).execute();
  await db.deleteFrom('shipping_quotes').where('order_id', '=', orderId).execute();
  await db
    .updateTable('postage_payments')
    // A provider's reason for a refusal may quote the address.
    .set({ request: null, message: null })
    .where((eb) => eb.and({ order_id: orderId, kind: 'label' }))
    .execute();
}
