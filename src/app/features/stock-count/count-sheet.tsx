import { Link } from '@tanstack/react-router';
import { ChevronLeft, MapPinOff } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { ProductStatus } from '../../../domain/products/status.ts';
import { onShelf } from '../../../domain/stock/levels.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { Tally } from '../../../offline/device-db.ts';
import { readTallies } from '../../../offline/tallies.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { useMirror } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { countOf, formatCount, formatDelta } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { DataList, type Column } from '../../ui/data-list.tsx';
import { EmptyState, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { ListFrame } from '../../ui/list-frame.tsx';
import { useScanner } from '../../ui/use-scanner.ts';
import { FinishCount } from './finish-count.tsx';
import styles from './stock-count.module.css';
import { holdsStock, useCounting, type Counting, type Feedback } from './use-counting.ts';

const MAX_PRODUCTS = 2000;

export function CountSheet({ area }: { area: string }): ReactNode {
  const page = useCatalogue(
    { ...DEFAULT_VIEW, sort: 'location', filters: { area } },
    0,
    MAX_PRODUCTS,
  );
  const tallies = useMirror((db) => readTallies(db, area), [area]) ?? [];
  const counting = useCounting(area);
  const [finishing, setFinishing] = useState(false);
  useScanner((code) => finishing || counting.scan(code));

  const counted = new Map(tallies.map((each) => [each.productId, each]));
  const isDue = (product: Product): boolean =>
    counted.has(product.id) || product.status !== ProductStatus.Archived || product.on_hand !== 0;
  const products = page?.rows.filter((product) => holdsStock(product) && isDue(product)) ?? [];
  const uncounted = products.filter(({ id }) => !counted.has(id));
  const tooLarge = page !== undefined && page.total > MAX_PRODUCTS;

  return (
    <Page
      back={
        <Link to="/products/count">
          <ChevronLeft />
          Stock Count
        </Link>
      }
      title={`Count of ${area}`}
      subtitle={
        page &&
        `${formatCount(products.length - uncounted.length)} of ${countOf(products.length, 'product')} counted`
      }
      size="fill"
      actions={
        <Button variant="primary" isDisabled={!page} onPress={() => setFinishing(true)}>
          Finish
        </Button>
      }
    >
      <FeedbackBanner feedback={counting.feedback} />
      {tooLarge && (
        <Banner tone="warning">
          Only the first {formatCount(MAX_PRODUCTS)} products of this area are listed. Count it in
          smaller parts.
        </Banner>
      )}
      <ListFrame>
        {page && products.length === 0 && (
          <EmptyState icon={MapPinOff} title={`Nothing is kept in ${area}`} />
        )}
        {products.length > 0 && <Lines products={products} counted={counted} counting={counting} />}
      </ListFrame>
      {finishing && (
        <FinishCount
          area={area}
          tallies={tallies}
          uncounted={uncounted}
          onClose={() => setFinishing(false)}
        />
      )}
    </Page>
  );
}

function FeedbackBanner({ feedback }: { feedback: Feedback | undefined }): ReactNode {
  const action = feedback?.action;
  return (
    <div className={styles.feedback}>
      <Banner
        tone={feedback?.tone ?? 'info'}
        title={feedback?.title ?? 'Scan each unit, or type what you find'}
        action={action && <Button onPress={action.run}>{action.label}</Button>}
      >
        {feedback
          ? feedback.text
          : 'Leave out the boxes of Packed orders, but not those of cancelled ones.'}
      </Banner>
    </div>
  );
}

interface LinesProps {
  products: Product[];
  counted: ReadonlyMap<number, Tally>;
  counting: Counting;
}

function Lines({ products, counted, counting }: LinesProps): ReactNode {
  const expected = (product: Product): string =>
    formatCount(counted.get(product.id)?.expected ?? onShelf(product));
  const field = (product: Product): ReactNode => (
    <CountField
      key={product.id}
      product={product}
      count={counted.get(product.id)?.count}
      counting={counting}
    />
  );
  const columns: Column<Product>[] = [
    {
      id: 'location',
      header: 'Location',
      width: '80px',
      cell: ({ detail }) => <Muted>{detail.location}</Muted>,
    },
    {
      id: 'product',
      header: 'Product',
      width: 'minmax(0, 1fr)',
      cell: ({ sku, title }) => <TwoLines second={title}>{sku}</TwoLines>,
    },
    { id: 'expected', header: 'Expected', width: '70px', align: 'end', cell: expected },
    {
      id: 'counted',
      header: 'Counted',
      width: '84px',
      align: 'end',
      interactive: true,
      cell: field,
    },
    {
      id: 'difference',
      header: 'Difference',
      width: '76px',
      align: 'end',
      cell: ({ id }) => <Difference tally={counted.get(id)} />,
    },
  ];
  return (
    <DataList
      label="Products to count"
      columns={columns}
      card={(product) => (
        <>
          <div className={styles.cardText}>
            <TwoLines second={`${product.detail.location ?? ''} · expected ${expected(product)}`}>
              {product.sku}
            </TwoLines>
          </div>
          <Difference tally={counted.get(product.id)} />
          {field(product)}
        </>
      )}
      heights={{ row: 60, card: 64 }}
      count={products.length}
      rowAt={(index) => products[index]}
    />
  );
}

function Difference({ tally }: { tally: Tally | undefined }): ReactNode {
  if (!tally) return null;
  const difference = tally.count - tally.expected;
  return difference === 0 ? (
    <Badge tone="success">Right</Badge>
  ) : (
    <Badge tone="warning">{formatDelta(difference)}</Badge>
  );
}

function CountField({
  product,
  count,
  counting,
}: {
  product: Product;
  count?: number;
  counting: Counting;
}): ReactNode {
  const [typed, setTyped] = useState<string>();

  function commit(): void {
    if (typed !== undefined) counting.enter(product, typed.trim());
    setTyped(undefined);
  }

  // A row that is scrolled out of view goes without losing the focus first.
  const commitOnLeaving = useEffectEvent(commit);
  useEffect(() => () => commitOnLeaving(), []);

  return (
    <input
      className={styles.count}
      aria-label={`Counted: ${product.sku}`}
      inputMode="numeric"
      autoComplete="off"
      value={typed ?? count ?? ''}
      onChange={({ target }) => setTyped(target.value)}
      onFocus={({ target }) => target.select()}
      onBlur={commit}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
    />
  );
}
