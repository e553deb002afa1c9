import { useEffect, useState } from 'react';
import { subscribe } from 'valtio';
import { useApp } from './context.tsx';

/** A running task reports many times a second, which is more often than anyone can read. */
const REFRESH_MS = 400;

/** Rises when the event stream says that a task of the account has started, got further or ended. */
export function useTaskRevision(): number {
  const { revisions } = useApp().workspace;
  const [revision, setRevision] = useState(revisions.tasks);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = subscribe(revisions, () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        setRevision(revisions.tasks);
      }, REFRESH_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [revisions]);
  return revision;
}
