import { useEffect, type ReactNode } from 'react';
import { batchesOf } from '../../../domain/collections.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { Barcode } from '../../ui/barcode.tsx';
import { cx } from '../../ui/class-names.ts';
import { Printout } from '../../ui/printout.tsx';
import { LABEL_STOCK, type LabelStock } from './label-stock.ts';
import styles from './labels.module.css';

export interface PrintJob {
  stock: LabelStock;
  /** Null leaves a place empty, where a sheet's label has been used. */
  labels: (Product | null)[];
}

function Label({ product: { sku, title, detail } }: { product: Product }): ReactNode {
  return (
    <div className={styles.label}>
      <span>{title}</span>
      <Barcode value={sku} />
      <div>
        <strong>{sku}</strong>
        <span>{detail.location}</span>
      </div>
    </div>
  );
}

export function LabelPreview({
  stock,
  product,
}: {
  stock: LabelStock;
  product: Product;
}): ReactNode {
  return (
    <div className={cx(styles.preview, styles[stock])}>
      <Label product={product} />
    </div>
  );
}

/** Opens the print dialog once for each job. */
export function LabelPages({ job }: { job: PrintJob }): ReactNode {
  useEffect(() => print(), [job]);
  const pages = [...batchesOf(job.labels, LABEL_STOCK[job.stock].perPage)];
  return (
    <Printout>
      {pages.map((labels, page) => (
        <article key={page} className={cx(styles.page, styles[job.stock])}>
          {labels.map((product, place) =>
            product ? <Label key={place} product={product} /> : <div key={place} />,
          )}
        </article>
      ))}
    </Printout>
  );
}
