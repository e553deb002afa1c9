import { Printer } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import { sortedNaturally } from '../../../domain/natural-order.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { useMirror } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { FieldRow, FormActions } from '../../forms/form.tsx';
import { useKept } from '../../state/kept.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Checkbox, Select, TextField } from '../../ui/fields.tsx';
import { Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import type { PrintJob } from './label-pages.tsx';
import { LABEL_STOCK, type LabelStock } from './label-stock.ts';

const LabelPreview = lazy(async () => ({
  default: (await import('./label-pages.tsx')).LabelPreview,
}));
const LabelPages = lazy(async () => ({ default: (await import('./label-pages.tsx')).LabelPages }));

const MAX_LABELS = 3000;
/** With more characters the bars on these labels get too fine for many scanners. */
const LONGEST_CLEAR_SKU = 22;

const wholeIn = (typed: string): number | undefined =>
  /^\d{1,4}$/.test(typed.trim()) ? Number(typed) : undefined;

export function LabelsDialog({ ids, onClose }: { ids: number[]; onClose: () => void }): ReactNode {
  const tooMany = ids.length > MAX_LABELS;
  const products = useMirror(
    async (db) =>
      sortedNaturally((await readProducts(db, tooMany ? [] : ids)).values(), ({ sku }) => sku),
    [ids.join()],
  );
  return (
    <Dialog title="Print SKU labels" onClose={onClose}>
      {tooMany ? (
        <p>Select at most {formatCount(MAX_LABELS)} products at a time.</p>
      ) : (
        products && <Options products={products} />
      )}
    </Dialog>
  );
}

function Options({ products }: { products: Product[] }): ReactNode {
  const [{ stock }, keep] = useKept<{ stock: LabelStock }>('labels', { stock: 'letter' });
  const [typed, setTyped] = useState({ copies: '1', used: '0', perUnit: false });
  const [job, setJob] = useState<PrintJob>();
  const { perPage } = LABEL_STOCK[stock];

  const [copies, used] = [wholeIn(typed.copies), perPage === 1 ? 0 : wholeIn(typed.used)];
  const copiesOf = ({ on_hand }: Product): number =>
    typed.perUnit ? Math.max(0, on_hand) : (copies ?? 0);
  const total = sumOf(products, copiesOf);
  const usedError = (used ?? perPage) >= perPage ? `Enter 0 to ${perPage - 1}.` : undefined;
  const dense = products.filter(({ sku }) => sku.length > LONGEST_CLEAR_SKU);

  const unbarred = products.filter(({ sku }) => /[^ -~]/.test(sku));

  function start(): void {
    const labels = products.flatMap((product) => Array<Product>(copiesOf(product)).fill(product));
    setJob({ stock, labels: [...Array<null>(used ?? 0).fill(null), ...labels] });
  }

  return (
    <>
      <Suspense>{products[0] && <LabelPreview stock={stock} product={products[0]} />}</Suspense>
      <Select
        label="Labels"
        value={stock}
        options={Object.entries(LABEL_STOCK).map(([value, { name }]) => ({ value, label: name }))}
        onChange={(chosen) => keep({ stock: chosen as LabelStock })}
      />
      <FieldRow>
        <TextField
          label="Copies of each"
          inputMode="numeric"
          value={typed.copies}
          onChange={(text) => setTyped({ ...typed, copies: text })}
          error={copies === undefined && !typed.perUnit ? 'Enter a whole number.' : undefined}
          isDisabled={typed.perUnit}
        />
        {perPage > 1 && (
          <TextField
            label="Already used on the first sheet"
            inputMode="numeric"
            value={typed.used}
            onChange={(text) => setTyped({ ...typed, used: text })}
            error={usedError}
          />
        )}
      </FieldRow>
      <Checkbox
        label="One for each unit on hand"
        value={typed.perUnit}
        onChange={(perUnit) => setTyped({ ...typed, perUnit })}
      />
      {total > MAX_LABELS && (
        <Banner tone="danger">Print at most {formatCount(MAX_LABELS)} labels at a time.</Banner>
      )}
      {unbarred[0] && (
        <Banner tone="warning">
          A barcode cannot hold the letters of a SKU such as {unbarred[0].sku}, so its label gets
          none.
        </Banner>
      )}
      {dense[0] && (
        <Banner tone="warning">
          A SKU as long as {dense[0].sku} makes very fine bars. Scan a trial label first.
        </Banner>
      )}
      <Muted>Print at 100%, without fitting to the page.</Muted>
      <FormActions>
        <Button
          variant="primary"
          icon={Printer}
          isDisabled={total === 0 || total > MAX_LABELS || usedError !== undefined}
          onPress={start}
        >
          Print {countOf(total, 'label')}
        </Button>
      </FormActions>
      <Suspense>{job && <LabelPages job={job} />}</Suspense>
    </>
  );
}
