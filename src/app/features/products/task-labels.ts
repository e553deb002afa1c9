import type { Task } from '../../../domain/wire/task.ts';

export const TASK_LABELS: Record<Task['kind'], string> = {
  'product-import': 'Importing products',
  'listing-import': 'Importing listings',
  reprice: 'Repricing',
};
