import type { ReactNode } from 'react';
import { readVendors } from '../../../offline/purchasing.ts';
import { DEFAULT_VIEW, type CatalogueView } from '../../../workers/catalogue/view.ts';
import { useApp } from '../../data/context.tsx';
import { saveCsv } from '../../download-csv.ts';
import { DownloadButton } from './export-button.tsx';

interface Props {
  view?: CatalogueView;
  /** Only these. A selection may have been gathered from several views, so it needs none. */
  ids?: Iterable<number>;
}

/** The catalogue's worker writes the file, so the products never cross to the page. */
export function ExportProducts({ view = DEFAULT_VIEW, ids }: Props): ReactNode {
  const { workspace, config, account } = useApp();
  const { db, catalogue } = workspace;

  async function download(): Promise<void> {
    const [tags, calculators, vendors] = await Promise.all([
      db.tags.toArray(),
      db.calculations.toArray(),
      readVendors(db),
    ]);
    const context = { config, permissions: account.permissions, tags, calculators, vendors };
    saveCsv('products.csv', [await catalogue.exportCsv(view, ids && [...ids], context)]);
  }

  return <DownloadButton download={download}>{ids && 'Export'}</DownloadButton>;
}
