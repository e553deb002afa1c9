import { useEffect, useState } from 'react';
import type { Task } from '../../domain/wire/task.ts';
import { api } from './client.ts';

const POLL_MS = 300;

/** Follows a task on the server until it ends. */
export function useTask(): [Task | undefined, (task: Task | undefined) => void] {
  const [task, setTask] = useState<Task>();

  useEffect(() => {
    if (task?.status !== 'running') return;
    let current = true;
    const timer = setTimeout(() => {
      void api<{ task: Task }>('GET', `/api/tasks/${task.id}`).then((result) => {
        // A new object makes this effect run again, so a failed look is simply repeated.
        if (current) setTask(result.success ? result.task : { ...task });
      });
    }, POLL_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [task]);

  return [task, setTask];
}
