import { Link } from '@tanstack/react-router';
import { useEffect, useRef, type ReactNode } from 'react';
import { unique } from '../../../domain/collections.ts';
import { wasPackedBeforeHold } from '../../../domain/orders/closed-box.ts';
import { cleanShippingMethod } from '../../../domain/orders/shipping-method.ts';
import { shipNotesOf } from '../../../domain/packing/contents.ts';
import type { Bench } from '../../../offline/packing-station/state.ts';
import { useApp } from '../../data/context.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Inline, Muted } from '../../ui/layout.tsx';
import { OrderFlags } from '../orders/order-flags.tsx';
import { OrderBadges, recipientOf } from '../orders/parts.tsx';
import styles from './station.module.css';

/** Whose order it is, and everything to read before the first scan. */
export function OrderBrief({ bench }: { bench: Bench }): ReactNode {
  const { channels, config } = useApp();
  const { order, box, progress } = bench;
  const { shippingMethod, gift, giftMessage } = order.detail;
  const method = cleanShippingMethod(shippingMethod, config.shipping_method_rules);
  const channel = channels.get(order.channel);
  const shipNotes = unique(box.items.flatMap(shipNotesOf));

  // The last order may have been long, and left the page scrolled past this one's flags.
  const brief = useRef<HTMLDivElement>(null);
  useEffect(() => {
    brief.current?.closest('main')?.scrollTo({ top: 0 });
  }, [order.id]);

  return (
    <div ref={brief} className={styles.brief}>
      <div className={styles.briefHeading}>
        <div>
          <Inline>
            <h2>
              <Link to="/orders/$id" params={{ id: String(order.id) }}>
                Order {order.number}
              </Link>
            </h2>
            <OrderBadges order={order} />
          </Inline>
          <Muted>{[recipientOf(order), channel?.internalName].filter(Boolean).join(' · ')}</Muted>
        </div>
        {method && <strong>{method}</strong>}
      </div>
      <OrderFlags order={order} />
      {wasPackedBeforeHold(order) && (
        <Banner tone="warning" title="It was packed before it was put on hold">
          Find that box and check it here, instead of packing a second one.
        </Banner>
      )}
      {order.revision !== progress.revision && (
        <Banner tone="warning" title="The items or the address changed after you began">
          Check the counts below, and print the slip again.
        </Banner>
      )}
      {shipNotes.length > 0 && (
        <Banner tone="warning" title={shipNotes.length > 1 ? 'Ship notes' : 'Ship note'}>
          {shipNotes.join('\n')}
        </Banner>
      )}
      {gift && (
        <Banner tone="info" title="Gift message">
          {giftMessage ?? 'You may not read it. Have its slip printed by someone who may.'}
        </Banner>
      )}
      {order.notes.map(({ client_id, author, content }) => (
        <Banner key={client_id} tone="info" title={`Note from ${author}`}>
          {content}
        </Banner>
      ))}
    </div>
  );
}
