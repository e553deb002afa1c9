import type { ReactNode } from 'react';
import { MAX_BULK_PRODUCTS } from '../../../domain/products/changes.ts';
import { PRODUCT_STATUS_NAMES } from '../../../domain/products/status.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useVendors } from '../../data/use-vendors.ts';
import { countOf } from '../../format.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm, type FormOptions, type FormState } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { Progress } from '../../ui/progress.tsx';
import { TagPicker } from '../products/tag-picker.tsx';
import { useBulkChange, type BulkChanges } from './use-bulk-change.ts';

export interface BulkProps {
  ids: number[];
  onClose: () => void;
}

interface Props<Values> extends BulkProps, Pick<FormOptions<Values>, 'initial' | 'fields'> {
  title: string;
  changesOf: (values: Values) => BulkChanges;
  children: (form: FormState<Values>) => ReactNode;
}

function BulkDialog<Values extends object>(props: Props<Values>): ReactNode {
  const { ids, title, initial, fields, changesOf, onClose, children } = props;
  const { apply, isLarge, done } = useBulkChange(ids);
  const form = useForm({
    initial,
    fields,
    force: true,
    async onSubmit(values) {
      const result = await apply(changesOf(values));
      if (result.success) onClose();
      return result;
    },
  });
  const Submit = isLarge ? OnlineButton : Button;

  return (
    <Dialog title={title} onClose={() => form.submitting || onClose()}>
      <Form form={form} guarded={false}>
        {children(form)}
        {isLarge && (
          <Muted>A change to more than {MAX_BULK_PRODUCTS} products cannot be undone.</Muted>
        )}
        {done !== undefined && (
          <Progress label="Changing products" done={done} total={ids.length} />
        )}
        <FormActions>
          <Submit type="submit" variant="primary" isPending={form.submitting}>
            Change {countOf(ids.length, 'product')}
          </Submit>
        </FormActions>
      </Form>
    </Dialog>
  );
}

export function SetStatus(props: BulkProps): ReactNode {
  return (
    <BulkDialog
      {...props}
      title="Set status"
      initial={{ status: 'Active' }}
      fields={{ status: { label: 'Status' } }}
      changesOf={(values) => values}
    >
      {(form) => (
        <Select
          {...form.field('status')}
          options={Object.values(PRODUCT_STATUS_NAMES).map((name) => ({
            value: name,
            label: name,
          }))}
          help="Channels are sent 0 for unlisted and archived products."
        />
      )}
    </BulkDialog>
  );
}

export function SetLocation(props: BulkProps): ReactNode {
  return (
    <BulkDialog
      {...props}
      title="Set location"
      initial={{ location: '' }}
      fields={{ location: { label: 'Location' } }}
      changesOf={({ location }) => ({ location: location.trim() })}
    >
      {(form) => (
        <TextField
          {...form.field('location')}
          maxLength={100}
          help="Left empty, it takes their locations away."
          autoFocus
        />
      )}
    </BulkDialog>
  );
}

export function SetVendor(props: BulkProps): ReactNode {
  const vendors = useVendors().map(({ id, name }) => ({ value: String(id), label: name }));
  return (
    <BulkDialog
      {...props}
      title="Set vendor"
      initial={{ vendor: '' }}
      fields={{ vendor: { label: 'Preferred vendor' } }}
      changesOf={({ vendor }) => ({ vendor_id: Number(vendor) || null })}
    >
      {(form) => (
        <Select
          {...form.field('vendor')}
          options={[{ value: '', label: 'None' }, ...vendors]}
          help={
            vendors.length === 0
              ? 'There is no vendor yet. Add one under Products → Vendors.'
              : 'Each product keeps its vendor code and vendor cost, so check those afterwards.'
          }
          autoFocus
        />
      )}
    </BulkDialog>
  );
}

export function ChangeTags(props: BulkProps): ReactNode {
  return (
    <BulkDialog
      {...props}
      title="Change tags"
      initial={{ action: 'add', tags: [] as number[] }}
      fields={{
        action: { label: 'Action' },
        tags: { label: 'Tags', check: (tags) => (tags.length > 0 ? undefined : 'Choose a tag.') },
      }}
      changesOf={({ action, tags }) => ({
        tagged: Object.fromEntries(tags.map((id) => [id, action === 'add'])),
      })}
    >
      {(form) => (
        <>
          <Select
            {...form.field('action')}
            options={[
              { value: 'add', label: 'Add these tags' },
              { value: 'remove', label: 'Remove these tags' },
            ]}
          />
          <TagPicker {...form.field('tags')} />
        </>
      )}
    </BulkDialog>
  );
}
