import type { ReactNode } from 'react';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';

const EXAMPLES = {
  [CalculationType.Cost]: ['{pieceCost} * 1.08', "The vendor's cost, and 8% for freight."],
  [CalculationType.Base]: [
    'price({cost} * 2, 0.99, up)',
    'Twice the cost, rounded up to end in .99.',
  ],
  [CalculationType.Listing]: [
    'price({price} / (1 - 0.15), 0.99, up)',
    'Leaves the base price after a fee of 15%, rounded up to end in .99.',
  ],
} as const;

interface Props {
  type: CalculationType;
  onUse: (formula: string) => void;
}

/** Something to start from, for a calculator that has no formula yet. */
export function FormulaExample({ type, onUse }: Props): ReactNode {
  const [formula, meaning] = EXAMPLES[type];
  return (
    <Banner tone="info" action={<Button onPress={() => onUse(formula)}>Use this example</Button>}>
      <code>{formula}</code>
      <p>{meaning}</p>
    </Banner>
  );
}
