import { useState } from 'react';
import { clamp } from '../movement.ts';

/** A cursor that follows its row's id through reloads. If the row goes, the cursor keeps its place in the list. */
export function useCursor(ids: readonly string[]): [number, (index: number) => void] {
  const [at, setAt] = useState<{ id: string | undefined; index: number }>({ id: undefined, index: 0 });
  const found = at.id === undefined ? -1 : ids.indexOf(at.id);
  const index = found >= 0 ? found : clamp(at.index, 0, ids.length - 1);
  if (ids[index] !== at.id || index !== at.index) setAt({ id: ids[index], index });
  return [index, (target) => setAt({ id: ids[target], index: target })];
}

/** Marks held by id. A mark ends for good when its row is no longer among the markable ones. */
export function useMarks(markable: readonly string[]) {
  const [stored, setMarks] = useState<ReadonlySet<string>>(new Set());
  const remaining = stored.size > 0 ? markable.filter((id) => stored.has(id)) : [];
  const marks = remaining.length === stored.size ? stored : new Set(remaining);
  if (marks !== stored) setMarks(marks);
  return {
    marks,
    toggle: (id: string) => setMarks(new Set(markable.filter((other) => marks.has(other) !== (other === id)))),
    toggleAll: () => setMarks(new Set(marks.size === markable.length ? [] : markable)),
    only(ids: readonly string[]): number {
      const chosen = new Set(ids.filter((id) => markable.includes(id)));
      setMarks(chosen);
      return chosen.size;
    },
    clear: () => setMarks(new Set()),
  };
}
