import type { ReactNode } from 'react';
import type { Example, Finding, Impact } from '../../../domain/pricing/impact.ts';
import type { Proposal } from '../../../workers/catalogue/price-preview.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatAmount, formatCount } from '../../format.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Card, Figures, Muted, TwoLines } from '../../ui/layout.tsx';
import styles from './pricing.module.css';
import { useImpact } from './use-impact.ts';
import { useSeesInputs } from './use-pricing-rules.ts';

const TITLE = 'What saving would change';

/** Compares the catalogue's stored prices with what these unsaved rules give. */
export function PriceImpact(proposal: Proposal): ReactNode {
  if (useSeesInputs()) return <Preview {...proposal} />;
  return (
    <Banner tone="warning" title="Saving may change prices">
      To see which, you need the ProductView, CalculatorView, CostView and PriceView permissions.
    </Banner>
  );
}

function Preview(proposal: Proposal): ReactNode {
  const { answer, isCurrent } = useImpact(proposal);
  return (
    <Card
      title={TITLE}
      actions={
        <span role="status">
          <Muted>{isCurrent ? '' : 'Working it out…'}</Muted>
        </span>
      }
    >
      {answer === 'failed' && (
        <Banner tone="danger">
          The preview could not be worked out. Reload the page and try again.
        </Banner>
      )}
      {typeof answer === 'object' && (
        <div className={styles.impact} aria-busy={!isCurrent}>
          <Findings impact={answer} />
        </div>
      )}
    </Card>
  );
}

function Findings({ impact }: { impact: Impact }): ReactNode {
  const { currency } = useApp().config;
  const { changed, rises, falls, belowCost, failures } = impact;
  const money = (amount: Example['after']): string => formatAmount(amount, currency);
  const move = ({ before, after }: Example): ReactNode => (
    <span className={styles.amounts}>
      <Muted>{money(before)} →</Muted> <strong>{money(after)}</strong>
    </span>
  );
  const loss = ({ after, cost }: Example): ReactNode => (
    <span className={styles.amounts}>
      <strong>{money(after)}</strong> <Muted>costs {money(cost)}</Muted>
    </span>
  );
  const anyChange = Object.values(changed).some((count) => count > 0);

  return (
    <>
      {anyChange ? (
        <Figures
          items={[
            ['Listing prices', formatCount(changed.listingPrices)],
            ['Base prices', formatCount(changed.basePrices)],
            ['Costs', formatCount(changed.costs)],
          ]}
        />
      ) : (
        <p>No price or cost would change.</p>
      )}
      <div className={styles.findings}>
        <Examples title="Below cost" tone="danger" finding={belowCost} detail={loss} />
        <Examples
          title="Would fail, and stay as they are"
          tone="warning"
          finding={failures}
          detail={({ error }) => <span className={styles.reason}>{error}</span>}
        />
        <Examples
          title="Largest rises"
          badge={countOf(rises.count, 'rise')}
          finding={rises}
          detail={move}
        />
        <Examples
          title="Largest falls"
          badge={countOf(falls.count, 'fall')}
          finding={falls}
          detail={move}
        />
      </div>
    </>
  );
}

interface ExamplesProps {
  title: string;
  tone?: Tone;
  badge?: string;
  finding: Finding;
  detail: (example: Example) => ReactNode;
}

function Examples({ title, tone, badge, finding, detail }: ExamplesProps): ReactNode {
  const { channels } = useApp();
  if (finding.count === 0) return null;

  function nameOf({ of }: Example): string | undefined {
    if (typeof of === 'number') return channels.get(of)?.internalName;
    return of === 'cost' ? 'Cost' : 'Base price';
  }
  return (
    <div>
      <h3>
        {title} <Badge tone={tone}>{badge ?? formatCount(finding.count)}</Badge>
      </h3>
      <ul className={styles.rows} aria-label={title}>
        {finding.examples.map((example, index) => (
          <li key={index}>
            <TwoLines second={nameOf(example)}>{example.sku}</TwoLines>
            {detail(example)}
          </li>
        ))}
      </ul>
    </div>
  );
}
