import { useState, type ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { FieldRow, Form } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Facts, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { useSaveProduct } from './use-save-product.ts';

const KINDS = {
  attributes: {
    title: 'Attributes',
    noun: 'attribute',
    about: 'What sets a variant apart, such as its size and colour.',
  },
  properties: {
    title: 'Properties',
    noun: 'property',
    about: 'Any other facts about it, such as its material.',
  },
};

interface Props {
  product: Product;
  kind: keyof typeof KINDS;
}

interface Row {
  name: string;
  value: string;
}

/** A product's attributes or its properties: both are texts under names of the seller's choosing. */
export function NamedTexts({ product, kind }: Props): ReactNode {
  const { can } = useApp();
  const [editing, setEditing] = useState(false);
  const { title, about } = KINDS[kind];
  const items = Object.entries(product[kind]);
  const edit = can('ProductEdit') && (
    <Button aria-label={`Edit ${kind}`} onPress={() => setEditing(true)}>
      Edit
    </Button>
  );

  return (
    <Card title={title} actions={edit}>
      {items.length > 0 ? <Facts items={items} /> : <Muted>{about}</Muted>}
      {editing && <Editor product={product} kind={kind} onClose={() => setEditing(false)} />}
    </Card>
  );
}

function problemWith(rows: Row[]): string | undefined {
  if (rows.some(({ name, value }) => !name.trim() && value.trim()))
    return 'Give each value a name.';
  const names = rows.map(({ name }) => name.trim()).filter(Boolean);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  return twice && `${twice} is listed twice.`;
}

function Editor({ product, kind, onClose }: Props & { onClose: () => void }): ReactNode {
  const save = useSaveProduct(product);
  const { title, noun } = KINDS[kind];
  const blank = (): Row => ({ name: '', value: '' });
  const stored = Object.entries(product[kind]).map(([name, value]) => ({ name, value }));
  const form = useForm({
    initial: { rows: stored.length > 0 ? stored : [blank()] },
    fields: { rows: { label: title, check: problemWith } },
    force: true,
    async onSubmit({ rows }) {
      const named = rows.filter(({ name }) => name.trim());
      const result = await save({
        [kind]: Object.fromEntries(named.map(({ name, value }) => [name.trim(), value.trim()])),
      });
      if (result.success) onClose();
      return result;
    },
  });
  const { value, onChange, error } = form.field('rows');

  return (
    <Dialog title={`${title} of ${product.sku}`} wide onClose={onClose}>
      <Form form={form}>
        {error && <Banner tone="danger">{error}</Banner>}
        <RowList noun={noun} value={value} onChange={onChange} blank={blank}>
          {(row, change) => (
            <FieldRow>
              <TextField
                label="Name"
                maxLength={100}
                value={row.name}
                onChange={(name) => change({ name })}
              />
              <TextField
                label="Value"
                maxLength={500}
                value={row.value}
                onChange={(text) => change({ value: text })}
              />
            </FieldRow>
          )}
        </RowList>
        <SubmitRow>Save {kind}</SubmitRow>
      </Form>
    </Dialog>
  );
}
