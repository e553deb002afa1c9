import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { batchesOf } from '../../../domain/collections.ts';
import { MAX_ASSIGNED } from '../../../domain/pricing/assignment.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import type { Assignment } from '../../../domain/wire/calculation.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { api, explain, failure } from '../../api/client.ts';
import { useTask } from '../../api/use-task.ts';
import { useApp } from '../../data/context.tsx';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { countOf } from '../../format.ts';
import { FieldRow, Form, FormActions } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { PriceImpact } from './price-impact.tsx';
import { RepriceProgress } from './reprice-progress.tsx';
import { usePricingRules, type SavedRules } from './use-pricing-rules.ts';

/** The other values of a choice are calculators' ids. */
const [KEEP, NONE] = ['', 'none'];

type Choices = Record<'cost' | 'base' | 'listing' | 'channel', string>;

function assignmentOf(ids: number[], { cost, base, listing, channel }: Choices): Assignment {
  const idOf = (choice: string): number | null => (choice === NONE ? null : Number(choice));
  return {
    product_ids: ids,
    ...(cost !== KEEP && { cost_calc_id: idOf(cost) }),
    ...(base !== KEEP && { base_calc_id: idOf(base) }),
    ...(listing !== KEEP && {
      listing: { channel: Number(channel), calculation_id: idOf(listing) },
    }),
  };
}

/** Gives many products their calculators, after showing what that does to their prices. */
export function AssignCalculators({
  ids,
  onClose,
}: {
  ids: number[];
  onClose: () => void;
}): ReactNode {
  const rules = usePricingRules();
  const [task, setTask] = useTask();
  return (
    <Dialog title="Set calculators" wide onClose={onClose}>
      {task ? (
        <>
          <RepriceProgress task={task} />
          <FormActions>
            <Button variant="primary" onPress={onClose}>
              Done
            </Button>
          </FormActions>
        </>
      ) : rules?.calculations.length === 0 ? (
        <p>
          There are no calculators yet. <Link to="/products/calculators">Write one first.</Link>
        </p>
      ) : (
        rules && <AssignForm ids={ids} rules={rules} onStarted={setTask} />
      )}
    </Dialog>
  );
}

interface FormProps {
  ids: number[];
  rules: SavedRules;
  onStarted: (task: Task | undefined) => void;
}

function AssignForm({ ids, rules, onStarted }: FormProps): ReactNode {
  const { can } = useApp();
  const channels = useConnectedChannels();
  const form = useForm<Choices>({
    initial: { cost: KEEP, base: KEEP, listing: KEEP, channel: String(channels[0]?.id) },
    fields: {
      cost: { label: 'Cost calculator' },
      base: { label: 'Base price calculator' },
      listing: { label: 'Listing calculator' },
      channel: { label: 'For their listings on' },
    },
    async onSubmit(choices) {
      let task: Task | undefined;
      for (const batch of batchesOf(ids, MAX_ASSIGNED)) {
        const result = await api<{ task?: Task }>(
          'POST',
          '/api/calculations/assign',
          assignmentOf(batch, choices),
        );
        if (!result.success) return failure(explain(result));
        task = result.task;
      }
      onStarted(task);
      return { success: true };
    },
  });
  const { cost, base, listing } = form.values;
  const isChosen = [cost, base, listing].some((choice) => choice !== KEEP);
  const options = (type: CalculationType, none: string): { value: string; label: string }[] => [
    { value: KEEP, label: 'Leave as it is' },
    { value: NONE, label: none },
    ...rules.calculations
      .filter((each) => each.type === type)
      .map(({ id, name }) => ({ value: String(id), label: name })),
  ];

  return (
    <Form form={form} guarded={false}>
      <FieldRow>
        {can('CostEdit') && (
          <Select {...form.field('cost')} options={options(CalculationType.Cost, 'None')} />
        )}
        {can('PriceEdit') && (
          <Select {...form.field('base')} options={options(CalculationType.Base, 'None')} />
        )}
      </FieldRow>
      {can('PriceEdit') && can('ListingEdit') && channels.length > 0 && (
        <FieldRow>
          <Select
            {...form.field('listing')}
            options={options(
              CalculationType.Listing,
              "The channel's default, or else the base price",
            )}
            help={
              listing === NONE
                ? 'If the channel has no default, prices set by hand stay.'
                : undefined
            }
          />
          <Select
            {...form.field('channel')}
            options={channels.map(({ id, internalName }) => ({
              value: String(id),
              label: internalName,
            }))}
            disabled={listing === KEEP}
          />
        </FieldRow>
      )}
      {isChosen && <PriceImpact rules={rules} assignment={assignmentOf(ids, form.values)} />}
      <SubmitRow needsNetwork isDisabled={!isChosen} isPending={form.submitting}>
        Reprice {countOf(ids.length, 'product')}
      </SubmitRow>
    </Form>
  );
}
