import { Link } from '@tanstack/react-router';
import { Calculator, ClipboardList, FileUp, Layers, ScanBarcode, Truck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Overview } from '../../../workers/catalogue/summaries.ts';
import { useApp } from '../../data/context.tsx';
import { useCatalogueSummary } from '../../data/use-catalogue.ts';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { countOf, formatAmount, formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { TargetTiles } from '../../shell/target-tiles.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { CountTile, CountTiles } from '../../ui/count-tiles.tsx';
import { Card, Facts, Muted, Page } from '../../ui/layout.tsx';
import { LIST_ROUTE } from '../product-list/list-search.ts';
import { PRODUCT_TARGETS } from './navigation.ts';
import { NewProductButton } from './product-parts.tsx';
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

function StatusTiles({ overview }: { overview: Overview | undefined }): ReactNode {
  return (
    <CountTiles>
      <CountTile to={LIST_ROUTE} params={{ status: 'active' }} count={overview?.active}>
        Active
      </CountTile>
      <CountTile to={LIST_ROUTE} params={{ status: 'unlisted' }} count={overview?.unlisted}>
        Unlisted
      </CountTile>
      <CountTile
        to={LIST_ROUTE}
        params={{ status: 'active' }}
        search={{ filter: 'push-zero' }}
        count={overview?.zeroQty}
      >
        Zero Quantity
      </CountTile>
      <CountTile
        to={LIST_ROUTE}
        params={{ status: undefined }}
        search={{ filter: 'threshold' }}
        count={overview?.lowQty}
      >
        Low Quantity Threshold
      </CountTile>
    </CountTiles>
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

function ChannelShares({ overview: { active, channels } }: { overview: Overview }): ReactNode {
  const connected = useConnectedChannels();
  return (
    <Card title="Active products on each channel">
      {connected.length === 0 && <Muted>No channel is connected yet.</Muted>}
      {connected.map(({ id, internalName }) => {
        const count = channels.find((channel) => channel.id === id)?.count ?? 0;
        const percent = active === 0 ? 0 : (count * 100) / active;
        return (
          <div key={id} className={styles.share}>
            <Link to={LIST_ROUTE} params={{ status: 'active' }} search={{ channel: id }}>
              {internalName}
            </Link>
            <span>
              {formatCount(count)} <Muted>· {percent.toFixed(1)}%</Muted>
            </span>
            <div>
              {/* The hue runs from red, through amber at half, to green. */}
              <div
                style={{
                  width: `${percent}%`,
                  background: `oklch(68% 0.15 ${25 + percent * 1.2})`,
                }}
              />
            </div>
          </div>
        );
      })}
    </Card>
  );
}
