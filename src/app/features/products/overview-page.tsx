import { Calculator, ClipboardList, FileUp, Layers, ScanBarcode, Truck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Overview } from '../../../workers/catalogue/summaries.ts';
import { useApp } from '../../data/context.tsx';
import { useCatalogueSummary } from '../../data/use-catalogue.ts';
import { countOf, formatAmount, formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { TargetTiles } from '../../shell/target-tiles.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Card, Facts, Muted, Page } from '../../ui/layout.tsx';
import { LIST_ROUTE } from '../product-list/list-search.ts';
import { PRODUCT_TARGETS } from './navigation.ts';
import { NewProductButton } from './parts.tsx';
import { ChannelShares, StatusTiles } from './product-counts.tsx';
import styles from './products.module.css';

export function ProductsOverviewPage(): ReactNode {
  const { downloaded } = useApp();
  const overview = useCatalogueSummary('overview');
  return (
    <Page
      title="Products Overview"
      subtitle={overview && countOf(overview.total, 'product')}
      actions={<NewProductButton />}
    >
      {!downloaded && <NotDownloaded what="Products" />}
      {overview && overview.errors > 0 && (
        <Banner
          tone="warning"
          title={`${countOf(overview.errors, 'product')} with a failed price or a refused listing`}
          action={
            <LinkButton
              to={LIST_ROUTE}
              params={{ status: undefined }}
              search={{ filter: 'errors' }}
            >
              Show them
            </LinkButton>
          }
        />
      )}
      {downloaded && <StatusTiles overview={overview} />}
      {overview && (
        <div className={styles.halves}>
          <StockValue overview={overview} />
          <ChannelShares overview={overview} />
        </div>
      )}
      <TargetTiles
        tiles={[
          [PRODUCT_TARGETS.groups, Layers, 'Products in several sizes or colours'],
          [PRODUCT_TARGETS.count, ScanBarcode, 'Count a location with a scanner'],
          [PRODUCT_TARGETS.calculators, Calculator, 'Formulas from cost to every price'],
          [PRODUCT_TARGETS.vendors, Truck, 'Who you buy from'],
          [PRODUCT_TARGETS['purchase-orders'], ClipboardList, 'Order stock, and receive it'],
          [PRODUCT_TARGETS['csv-update'], FileUp, 'Create or change many from a file'],
        ]}
      />
    </Page>
  );
}

function StockValue({
  overview: { units, atCost, atPrice, withoutCost },
}: {
  overview: Overview;
}): ReactNode {
  const { can, config } = useApp();
  const figures: [string, string][] = [['Units', formatCount(units)]];
  if (can('CostView')) figures.push(['At cost', formatAmount(atCost, config.currency)]);
  if (can('PriceView')) figures.push(['At base price', formatAmount(atPrice, config.currency)]);
  return (
    <Card title="On hand">
      <div className={styles.amounts}>
        <Facts items={figures} />
      </div>
      {can('CostView') && withoutCost > 0 && (
        <Muted>The cost leaves out {countOf(withoutCost, 'product')} without one.</Muted>
      )}
    </Card>
  );
}
