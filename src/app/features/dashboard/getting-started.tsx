import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Card, TwoLines } from '../../ui/layout.tsx';
import styles from './dashboard.module.css';

/** The way from an empty account to stock that keeps itself right. It goes once every step is done. */
export function GettingStarted({ hasProducts }: { hasProducts: boolean }): ReactNode {
  const { account, channels } = useApp();
  const connected = [...channels.values()].filter((channel) => !channel.hidden);
  const steps = [
    {
      title: 'Import your products',
      why: 'A Shopify export or any sheet with SKUs.',
      done: hasProducts,
      action: 'Import a file',
      to: '/products/csv-update',
    },
    {
      title: 'Connect a channel',
      why: 'Its orders arrive here, and its listings are linked by SKU.',
      done: connected.length > 0,
      action: 'Connect',
      to: '/account/channels',
    },
    {
      title: 'Start sending stock',
      why: 'A sale on one channel then lowers the quantity on all.',
      done: connected.some((channel) => channel.enablePush),
      action: 'Open channels',
      to: '/account/channels',
    },
  ] as const;
  const next = steps.find((step) => !step.done);
  if (!next || account.role !== 'owner') return null;

  return (
    <Card title="Get started">
      <ol className={styles.steps}>
        {steps.map((step, index) => (
          <li key={step.title} data-done={step.done || undefined}>
            <span className={styles.stepNumber}>
              {step.done ? <Check aria-label="Done" role="img" /> : index + 1}
            </span>
            <TwoLines second={step.why}>
              <strong>{step.title}</strong>
            </TwoLines>
            {step === next && (
              <LinkButton variant="primary" to={step.to}>
                {step.action}
              </LinkButton>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
