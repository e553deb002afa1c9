import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { useTags } from '../../data/use-tags.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Card, Inline, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { TagPicker } from './tag-picker.tsx';
import { useSaveProduct } from './use-save-product.ts';

export function ProductTags({ product }: { product: Product }): ReactNode {
  const { can } = useApp();
  const [editing, setEditing] = useState(false);
  const own = useTags().filter(({ id }) => product.tags.includes(id));
  const edit = can('ProductEdit') && (
    <Button aria-label="Edit tags" onPress={() => setEditing(true)}>
      Edit
    </Button>
  );

  return (
    <Card title="Tags" actions={edit}>
      <Inline>
        {own.length === 0 && <Muted>None.</Muted>}
        {own.map(({ id, name }) => (
          <Link
            key={id}
            to="/products/list/{-$status}"
            params={{ status: undefined }}
            search={{ tag: id }}
          >
            <Badge tone="info">{name}</Badge>
          </Link>
        ))}
      </Inline>
      {editing && <Editor product={product} onClose={() => setEditing(false)} />}
    </Card>
  );
}

function Editor({ product, onClose }: { product: Product; onClose: () => void }): ReactNode {
  const save = useSaveProduct(product);
  // What a colleague tags meanwhile is not in `before`, and so is not taken off.
  const [before] = useState(product.tags);
  const form = useForm({
    initial: { tags: before },
    fields: { tags: { label: 'Tags' } },
    force: true,
    async onSubmit({ tags }) {
      const changed = [...before, ...tags].filter(
        (id) => before.includes(id) !== tags.includes(id),
      );
      const result = await save({
        tagged: Object.fromEntries(changed.map((id) => [id, tags.includes(id)])),
      });
      if (result.success) onClose();
      return result;
    },
  });
  return (
    <Dialog title={`Tags of ${product.sku}`} onClose={onClose}>
      <Form form={form} guarded={false}>
        <TagPicker {...form.field('tags')} />
        <SubmitRow>Save tags</SubmitRow>
      </Form>
    </Dialog>
  );
}
