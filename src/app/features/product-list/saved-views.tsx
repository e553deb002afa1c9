import { useParams } from '@tanstack/react-router';
import { Bookmark, BookmarkX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { useKept } from '../../state/kept.ts';
import { showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { useProductColumns } from './columns.tsx';
import {
  hasFilters,
  LIST_ROUTE,
  parseProductListSearch,
  type ProductListSearch,
} from './list-search.ts';
import { useListSearch } from './use-list-view.ts';

export interface SavedView {
  name: string;
  status: string | undefined;
  search: ProductListSearch;
  columns: readonly string[];
}

type Place = Pick<SavedView, 'status' | 'search'>;

interface SavedViews {
  views: readonly SavedView[];
  keep: (views: readonly SavedView[]) => void;
  here: Place;
  /** The one that the list shows now. */
  current: SavedView | undefined;
}

const keyOf = ({ status, search }: Place): string =>
  JSON.stringify([status, parseProductListSearch({ ...search })]);

export function useSavedViews(): SavedViews {
  const [views, keep] = useKept<readonly SavedView[]>(`views:${useApp().workspace.db.name}`, []);
  const [search] = useListSearch();
  const here = { status: useParams({ from: `/app${LIST_ROUTE}` }).status, search };
  return { views, keep, here, current: views.find((view) => keyOf(view) === keyOf(here)) };
}

/** Saves what the list shows as a tab, or removes the tab that it shows. */
export function SavedViewButton(): ReactNode {
  const { views, keep, here, current } = useSavedViews();
  const { chosen } = useProductColumns();
  const [naming, setNaming] = useState(false);

  function save(name: string): void {
    keep([...views.filter((view) => view.name !== name), { name, ...here, columns: chosen }]);
    setNaming(false);
  }

  function remove(): void {
    keep(views.filter((view) => view !== current));
    showToast('View removed.', { label: 'Undo', run: () => keep(views) });
  }

  if (current)
    return (
      <Button variant="quiet" icon={BookmarkX} onPress={remove}>
        Remove view
      </Button>
    );
  if (!hasFilters(here.search) && !(here.search.q ?? here.search.sort)) return null;
  return (
    <>
      <Button variant="quiet" icon={Bookmark} onPress={() => setNaming(true)}>
        Save view
      </Button>
      {naming && <NameDialog onSave={save} onClose={() => setNaming(false)} />}
    </>
  );
}

function NameDialog({
  onSave,
  onClose,
}: {
  onSave: (name: string) => void;
  onClose: () => void;
}): ReactNode {
  const form = useForm({
    initial: { name: '' },
    fields: {
      name: { label: 'Name', check: (name) => (name.trim() ? undefined : 'Give it a name.') },
    },
    onSubmit({ name }) {
      onSave(name.trim());
      return Promise.resolve({ success: true });
    },
  });
  return (
    <Dialog title="Save view" onClose={onClose}>
      <Form form={form} guarded={false}>
        <TextField
          {...form.field('name')}
          maxLength={40}
          help="This search, its filters, order and columns become a tab in this browser. A name in use is replaced."
          autoComplete="off"
          autoFocus
        />
        <SubmitRow>Save</SubmitRow>
      </Form>
    </Dialog>
  );
}
