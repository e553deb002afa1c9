import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { Check, ChevronLeft, PackageOpen, Printer, Send, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { outstanding } from '../../../domain/purchasing/delivery.ts';
import type { PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { readPurchaseOrders } from '../../../offline/purchasing.ts';
import { explain } from '../../api/client.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { countOf, formatDay } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { showError, showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { Columns, Page } from '../../ui/layout.tsx';
import { OrderDetails } from './order-details.tsx';
import { OrderLines } from './order-lines.tsx';
import { OrderBadge } from './parts.tsx';
import { PrintedOrder } from './printed-order.tsx';
import { Receiving } from './receiving.tsx';
import { useDeliveryDraft } from './use-delivery-draft.ts';
import { useOrderCall } from './use-order-call.ts';

export function PurchaseOrderPage(): ReactNode {
  const id = Number(useParams({ from: '/app/products/purchase-orders/$id' }).id);
  return Number.isSafeInteger(id) ? <OrderDetail key={id} id={id} /> : <NotFound />;
}

function OrderDetail({ id }: { id: number }): ReactNode {
  const { can, downloaded } = useApp();
  const [wantsReceiving, setReceiving] = useState(false);
  const [draft] = useDeliveryDraft(id);
  const found = useMirror(
    async (db) => {
      const [order] = await readPurchaseOrders(db, [id]);
      const ids = order?.lines.flatMap((line) => line.products.map(({ product_id }) => product_id));
      return { order, products: await readProducts(db, ids ?? []) };
    },
    [id],
  );
  if (!downloaded) return <NotDownloaded what="Purchase orders" />;
  if (!found?.order) return found && <NotFound />;

  const { order, products } = found;
  const isOpen = order.completed_on === null;
  const mayReceive = isOpen && can('QuantityEdit') && order.lines.length > 0;
  const receiving = wantsReceiving || (mayReceive && Object.keys(draft).length > 0);

  return (
    <Page
      back={
        <Link to="/products/purchase-orders">
          <ChevronLeft />
          Purchase Orders
        </Link>
      }
      title={order.po_number}
      status={<OrderBadge order={order} />}
      subtitle={
        isOpen
          ? order.vendor_name
          : `${order.vendor_name} · completed ${formatDay(order.completed_on)}`
      }
      actions={
        !receiving && (
          <Actions order={order} mayReceive={mayReceive} onReceive={() => setReceiving(true)} />
        )
      }
    >
      {receiving ? (
        <Receiving order={order} products={products} onClose={() => setReceiving(false)} />
      ) : (
        <Columns aside={<OrderDetails order={order} />}>
          <OrderLines order={order} products={products} />
        </Columns>
      )}
      <PrintedOrder order={order} />
    </Page>
  );
}

interface ActionsProps {
  order: PurchaseOrder;
  mayReceive: boolean;
  onReceive: () => void;
}

function Actions({ order, mayReceive, onReceive }: ActionsProps): ReactNode {
  const { can } = useApp();
  const navigate = useNavigate();
  const call = useOrderCall();
  const path = `/api/purchase-orders/${order.id}`;
  const mayEdit = order.completed_on === null && can('PurchaseEdit');
  const isAwaited = !order.draft && order.lines.some((line) => outstanding(line) > 0);
  return (
    <>
      {can('PurchaseDelete') && order.lines.every(({ received }) => received === 0) && (
        <DeleteButton
          noun="order"
          name={order.po_number}
          path={path}
          onDone={() => navigate({ to: '/products/purchase-orders' })}
        >
          Its lines go with it, and their products are no longer incoming.
        </DeleteButton>
      )}
      <Button icon={Printer} onPress={() => print()}>
        Print
      </Button>
      {mayEdit && <CompleteButton order={order} />}
      {order.completed_on !== null && can('PurchaseEdit') && (
        <ServerButton
          icon={Undo2}
          call={() => call('POST', `${path}/reopen`)}
          onSuccess={() => showToast(`${order.po_number} reopened.`)}
        >
          Reopen
        </ServerButton>
      )}
      {mayEdit && order.draft && (
        <ServerButton
          variant="primary"
          icon={Send}
          call={() => call('PUT', path, { draft: false })}
        >
          Mark as ordered
        </ServerButton>
      )}
      {mayReceive && (
        <Button
          variant={isAwaited ? 'primary' : 'secondary'}
          icon={PackageOpen}
          onPress={onReceive}
        >
          Receive
        </Button>
      )}
    </>
  );
}

function CompleteButton({ order }: { order: PurchaseOrder }): ReactNode {
  const { outbox } = useApp();
  const call = useOrderCall();
  const [asking, setAsking] = useState(false);
  const short = order.lines.filter((line) => outstanding(line) > 0).length;
  // Completing first would make the server refuse a receipt that is still on its way.
  const receiptWaits = outbox.some(
    ({ command }) =>
      command.name === 'purchaseOrder.receive' && command.args.purchaseOrderId === order.id,
  );

  async function complete(): Promise<void> {
    const result = await call('POST', `/api/purchase-orders/${order.id}/complete`);
    if (result.success) showToast(`${order.po_number} completed.`);
    else showError(explain(result));
  }

  return (
    <>
      <OnlineButton
        variant={order.draft || short > 0 ? 'secondary' : 'primary'}
        icon={Check}
        isDisabled={receiptWaits}
        onPress={() => setAsking(true)}
      >
        Complete
      </OnlineButton>
      {asking && (
        <Confirm
          title={`Complete ${order.po_number}?`}
          confirmLabel="Complete order"
          onConfirm={complete}
          onClose={() => setAsking(false)}
        >
          {short > 0 &&
            `What is missing on ${countOf(short, 'line')} will no longer count as incoming. `}
          Nothing more can be received unless it is reopened.
        </Confirm>
      )}
    </>
  );
}
