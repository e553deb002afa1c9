import type { Task } from '../../../domain/wire/task.ts';

export const TASK_LABELS: Record<Task['kind'], string> = {
  'product-import': 'Importing products',
  'product-undo': 'Undoing an import',
  'sales-import': 'Importing sales',
  'listing-import': 'Importing listings',
  'listing-batch': 'Linking listings',
  reprice: 'Repricing',
  labels: 'Buying labels',
};
