import type { ReactNode } from 'react';
import { unique } from '../../../domain/collections.ts';
import { shipNotesOf, type GatheredItem } from '../../../domain/packing/contents.ts';
import { formatCount } from '../../format.ts';
import styles from './items.module.css';

/** An item's name, with whatever must be known on taking it off the shelf. */
export function ItemName({ item, orders }: { item: GatheredItem; orders?: string }): ReactNode {
  const packs = unique(item.sources.flatMap(({ of }) => (of.parts.length > 0 ? of.title : [])));
  const personal = item.sources.filter(({ of }) => of.line.personalisation);
  return (
    <div className={styles.name}>
      <span className={styles.title}>{item.title}</span>{' '}
      <span className={styles.sku}>
        {[item.sku, packs.length > 0 && `part of ${packs.join(', ')}`, orders && `for ${orders}`]
          .filter(Boolean)
          .join(' · ')}
      </span>
      {shipNotesOf(item).map((note) => (
        <span key={note} className={styles.note}>
          {note}
        </span>
      ))}
      {personal.map(({ of }) => (
        <span key={of.line.id} className={styles.personal}>
          {formatCount(of.quantity)} personalised: {of.line.personalisation}
        </span>
      ))}
    </div>
  );
}
