import { useLocation } from '@tanstack/react-router';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { tagsBelow } from '../../../domain/products/tag-tree.ts';
import type { Tag } from '../../../domain/wire/account.ts';
import { api } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { countOf } from '../../format.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { Choice } from './settings-card.tsx';

export function Tags(): ReactNode {
  const source = useServerData<{ tags: Tag[] }>('/api/tags');
  const tags = source.data?.tags ?? [];
  const [dialog, setDialog] = useState<
    { kind: 'edit'; tag?: Tag } | { kind: 'delete'; tag: Tag }
  >();

  const anchor = useRef<HTMLDivElement>(null);
  const wanted = useLocation().hash === 'tags';
  useEffect(() => {
    if (wanted) anchor.current?.scrollIntoView();
  }, [wanted, tags.length]);

  function close(): void {
    setDialog(undefined);
    source.reload();
  }

  return (
    <div id="tags" ref={anchor}>
      <Card
        title="Tags"
        actions={
          <OnlineButton icon={Plus} onPress={() => setDialog({ kind: 'edit' })}>
            Add tag
          </OnlineButton>
        }
      >
        <FromServer source={source}>
          {() =>
            tags.length === 0 ? (
              <Muted>
                None yet. Tags sort products into a tree, such as Clothing with Shirts inside it.
              </Muted>
            ) : (
              <ItemList>
                {tagsBelow(tags, null).map((tag) => (
                  <Item key={tag.id} title={tag.name} detail={tag.description} indent={tag.depth}>
                    <Button
                      variant="quiet"
                      icon={Pencil}
                      aria-label={`Edit ${tag.name}`}
                      onPress={() => setDialog({ kind: 'edit', tag })}
                    />
                    <Button
                      variant="quiet"
                      icon={Trash2}
                      aria-label={`Delete ${tag.name}`}
                      onPress={() => setDialog({ kind: 'delete', tag })}
                    />
                  </Item>
                ))}
              </ItemList>
            )
          }
        </FromServer>
      </Card>
      {dialog?.kind === 'edit' && <EditTag tag={dialog.tag} tags={tags} onClose={close} />}
      {dialog?.kind === 'delete' && <DeleteTag tag={dialog.tag} tags={tags} onClose={close} />}
    </div>
  );
}

interface DialogProps {
  tags: Tag[];
  onClose: () => void;
}

function EditTag({ tag, tags, onClose }: DialogProps & { tag: Tag | undefined }): ReactNode {
  const form = useForm({
    initial: {
      name: tag?.name ?? '',
      description: tag?.description ?? '',
      parent_id: tag?.parent_id ?? 0,
    },
    fields: {
      name: { label: 'Name', rules: 'required' },
      description: { label: 'Description' },
      parent_id: { label: 'Inside' },
    },
    async onSubmit({ parent_id, ...texts }) {
      const body = { ...texts, parent_id: parent_id || null };
      const result = await (tag
        ? api('PUT', `/api/tags/${tag.id}`, body)
        : api('POST', '/api/tags', body));
      if (result.success) onClose();
      return result;
    },
  });
  // Leaving the tag out of the tree leaves out everything inside it too.
  const places = tagsBelow(
    tags.filter(({ id }) => id !== tag?.id),
    null,
  ).map(({ id, name, depth }) => [id, '\u2003'.repeat(depth) + name] as const);

  return (
    <Dialog title={tag ? `Edit ${tag.name}` : 'Add tag'} onClose={onClose}>
      <Form form={form}>
        <TextField {...form.field('name')} autoFocus />
        <TextField {...form.field('description')} />
        <Choice {...form.field('parent_id')} choices={[[0, 'The top level'], ...places]} />
        <SubmitRow isPending={form.submitting}>Save tag</SubmitRow>
      </Form>
    </Dialog>
  );
}

function DeleteTag({ tag, tags, onClose }: DialogProps & { tag: Tag }): ReactNode {
  const inside = tagsBelow(tags, tag.id).length;
  const button = (mode: string, label: string): ReactNode => (
    <ServerButton
      variant="danger"
      call={() => api('DELETE', `/api/tags/${tag.id}?mode=${mode}`)}
      onSuccess={onClose}
    >
      {label}
    </ServerButton>
  );
  return (
    <Dialog title={`Delete ${tag.name}?`} onClose={onClose}>
      <p>{inside > 0 ? `It holds ${countOf(inside, 'tag')}. ` : ''}No product is deleted.</p>
      <FormActions>
        {inside > 0 && button('moveChildren', 'Delete it, and move those up')}
        {button('recursive', inside > 0 ? 'Delete them all' : 'Delete tag')}
      </FormActions>
    </Dialog>
  );
}
