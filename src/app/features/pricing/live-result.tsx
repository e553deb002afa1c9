import { useState, type ReactNode } from 'react';
import { compileFormula } from '../../../domain/formula/formula.ts';
import {
  CALCULATION_TYPE_NAMES,
  CalculationType,
} from '../../../domain/pricing/calculation-type.ts';
import { calculatorFor, formulaProblem, type Rule } from '../../../domain/pricing/pricer.ts';
import { variablesFor, type PricingSettings } from '../../../domain/pricing/variables.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { formatAmount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Card, Muted, TwoLines } from '../../ui/layout.tsx';
import { ProductSearch } from '../products/product-search.tsx';
import { Margin } from './margin.tsx';
import styles from './pricing.module.css';
import { useSeesInputs } from './use-pricing-rules.ts';

interface Props {
  draft: Rule;
  rules: PricingSettings;
}

/** The unsaved formula's result for one product, with each value that it reads. */
export function LiveResult(props: Props): ReactNode {
  const seesInputs = useSeesInputs();
  const [chosenId, setChosenId] = useState<number>();
  const first = useCatalogue(DEFAULT_VIEW, 0, 1);
  const id = chosenId ?? first?.rows[0]?.id;
  const product = useMirror(
    async (db) => (id === undefined ? undefined : (await readProducts(db, [id])).get(id)),
    [id],
  );

  if (!seesInputs || first?.total === 0) {
    return (
      <Card title="Live result">
        <Muted>
          {seesInputs
            ? 'Add a product to try the formula on.'
            : 'Trying a formula on a product needs the ProductView, CostView and PriceView permissions.'}
        </Muted>
      </Card>
    );
  }
  return (
    <Card title="Live result">
      {product && (
        <>
          <TwoLines second={product.sku}>{product.title}</TwoLines>
          <Trial {...props} product={product} />
        </>
      )}
      <ProductSearch label="Try another product" onChoose={(chosen) => setChosenId(chosen.id)} />
    </Card>
  );
}

function Trial({ draft, rules, product }: Props & { product: Product }): ReactNode {
  const { currency } = useApp().config;
  const compiled = compileFormula(draft.formula);
  if (!compiled.ok) return <Muted>The result appears once the formula is complete.</Muted>;

  const variables = variablesFor(draft.type, rules);
  const { amount, error } = calculatorFor(draft, rules)(product);
  return (
    <>
      {amount === undefined ? (
        <Banner tone="warning" title="No result for this product">
          {formulaProblem(draft.formula, draft.type) ?? error}
        </Banner>
      ) : (
        <div className={styles.result}>
          <div>
            <Muted>{CALCULATION_TYPE_NAMES[draft.type]}</Muted>
            <output>{formatAmount(amount, currency)}</output>
          </div>
          {draft.type !== CalculationType.Cost && product.cost && (
            <div className={styles.amounts}>
              <Muted>Margin</Muted>
              <Margin price={amount} cost={product.cost} />
            </div>
          )}
        </div>
      )}
      {compiled.formula.variables.length > 0 && (
        <ul className={styles.rows} aria-label="Inputs">
          {compiled.formula.variables.map((name) => {
            const variable = variables.get(name);
            return (
              <li key={name}>
                <code className={styles.code}>{name}</code>
                <span className={styles.value}>
                  {variable?.read(product) ?? (
                    <Badge tone="warning">{variable ? 'Empty' : 'Unknown'}</Badge>
                  )}
                </span>
              </li>
            );
          })}
        </ul>
      )}
    </>
  );
}
