import type { ReactNode } from 'react';
import type { Task } from '../../../domain/wire/task.ts';
import { countOf } from '../../format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Card } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';

export function RepriceProgress({ task }: { task: Task }): ReactNode {
  if (task.status === 'running') {
    return (
      <Card>
        <Progress label="Repricing products" done={task.done} total={task.total} />
      </Card>
    );
  }
  if (task.status === 'failed') {
    return (
      <Banner tone="danger" title="Repricing stopped">
        {task.message}
      </Banner>
    );
  }
  const { prices = 0, costs = 0, failed = 0 } = task.counts;
  return (
    <Banner
      tone={failed > 0 ? 'warning' : 'success'}
      title={`Repriced: ${countOf(prices, 'price')} and ${countOf(costs, 'cost')} changed`}
    >
      {failed > 0 &&
        `${countOf(failed, 'calculation')} failed and left the last amount. The product list marks them with Error.`}
    </Banner>
  );
}
