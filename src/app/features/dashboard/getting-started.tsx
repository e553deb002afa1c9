import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { useKept } from '../../state/kept.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Card, TwoLines } from '../../ui/layout.tsx';
import { usePostage } from '../postage/use-postage.ts';
import styles from './dashboard.module.css';

/** The way from an empty account to stock that keeps itself right. It goes once every step is done. */
export function GettingStarted({ hasProducts }: { hasProducts: boolean }): ReactNode {
  const { account, channels, config } = useApp();
  const postage = usePostage(account.role === 'owner' && config.enable_stamps).data;
  const [{ skipped }, keep] = useKept(`get-started:${account.uuid}`, { skipped: false });
  const connected = [...channels.values()].filter((channel) => !channel.hidden);
  const steps = [
    {
      title: 'Import your products',
      why: "Your shop's export or any sheet. Or connect a channel, and make products of its listings.",
      done: hasProducts,
      action: 'Import a file',
      to: '/products/csv-update',
    },
    {
      title: 'Connect a channel',
      why: 'Its orders arrive here from then on.',
      done: connected.length > 0,
      action: 'Connect',
      to: '/account/channels',
    },
    {
      title: 'Start sending stock',
      why: 'Import its listings and review them. A sale on one channel then lowers the quantity on all.',
      done: connected.some((channel) => channel.enablePush),
      waits: connected.length === 0,
      action: 'Open channels',
      to: '/account/channels',
    },
    {
      title: 'Connect postage',
      why: 'Optional: buy shipping labels here, from Stamps.com or ShipEngine.',
      // Until the server has said otherwise, so that the list does not flash up on every visit.
      done: config.enable_stamps && (!postage || postage.account?.awaitsSignIn === false),
      action: 'Open Postage',
      to: '/account/shipping/stamps',
      isOptional: true,
    },
  ] as const;
  const next = steps.find((step) => !step.done);
  const isOptional = next !== undefined && 'isOptional' in next;
  if (!next || account.role !== 'owner' || (isOptional && skipped)) return null;

  return (
    <Card
      title="Get started"
      actions={isOptional && <Button onPress={() => keep({ skipped: true })}>Skip</Button>}
    >
      <ol className={styles.steps}>
        {steps.map((step, index) => (
          <li key={step.title} data-done={step.done || undefined}>
            <span className={styles.stepNumber}>
              {step.done ? <Check aria-label="Done" role="img" /> : index + 1}
            </span>
            <TwoLines second={step.why}>
              <strong>{step.title}</strong>
            </TwoLines>
            {!step.done && !('waits' in step && step.waits) && (
              <LinkButton variant={step === next ? 'primary' : 'secondary'} to={step.to}>
                {step.action}
              </LinkButton>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
