import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Calculation } from '../../../domain/wire/calculation.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { useTask } from '../../api/use-task.ts';
import { useApp } from '../../data/context.tsx';
import { NotDownloaded, NotFound, NotPermitted } from '../../shell/dead-ends.tsx';
import { showToast } from '../../state/toasts.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { Page } from '../../ui/layout.tsx';
import { CalculatorForm } from './calculator-form.tsx';
import { RepriceProgress } from './reprice-progress.tsx';
import { usePricingRules } from './use-pricing-rules.ts';
import { describeUsage, useUsage } from './use-usage.ts';

/** With the id `new`, it creates a calculator. */
export function CalculatorPage(): ReactNode {
  const { id } = useParams({ from: '/app/products/calculators/$id' });
  const { can, downloaded } = useApp();
  const navigate = useNavigate();
  const rules = usePricingRules();
  const usage = useUsage(rules?.calculations).get(Number(id));
  const [task, follow] = useTask();
  if (!downloaded) return <NotDownloaded what="Calculators" />;
  if (!rules) return null;

  const saved = rules.calculations.find((calculation) => String(calculation.id) === id);
  if (!saved && id !== 'new') return <NotFound />;
  if (!saved && !can('CalculatorCreate')) return <NotPermitted />;

  async function onSaved(calculation: Calculation, reprice: Task | undefined): Promise<void> {
    follow(reprice);
    showToast(`${calculation.name} saved.`);
    await navigate({
      to: '/products/calculators/$id',
      params: { id: String(calculation.id) },
      replace: true,
    });
  }

  const users = saved && describeUsage(saved.type, usage);
  const remove = saved && can('CalculatorDelete') && (
    <DeleteButton
      noun="calculator"
      name={saved.name}
      path={`/api/calculations/${id}`}
      onDone={() => navigate({ to: '/products/calculators' })}
    >
      {users && `It is used by ${users}. `}Whatever it priced keeps its last amount.
    </DeleteButton>
  );

  return (
    <Page
      back={
        <Link to="/products/calculators">
          <ChevronLeft />
          Calculators
        </Link>
      }
      title={saved?.name ?? 'New calculator'}
      subtitle={
        users &&
        (usage === 0
          ? "Not in use yet. Choose it on a product's page, or for many with Set calculators in the product list."
          : `Used by ${users}`)
      }
      actions={remove}
    >
      {task && <RepriceProgress task={task} />}
      <CalculatorForm key={id} saved={saved} rules={rules} inUse={usage !== 0} onSaved={onSaved} />
    </Page>
  );
}
