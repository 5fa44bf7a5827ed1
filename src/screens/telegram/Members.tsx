import { useMemo, useRef } from 'react';
import type { Action } from '../../engine/declare/action.ts';
import type { Draft } from '../../engine/declare/fields.ts';
import { balanceForm, setMemberBalance } from '../../operations/telegram/member-balance.ts';
import { describeMember, type Member } from '../../operations/telegram/member-lookup.ts';
import { clearAllMembers, fetchMembers, memberList } from '../../operations/telegram/members.ts';
import { joined } from '../../text/phrase.ts';
import type { Binding } from '../../ui/keys.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { noRow } from '../kit/list/use-row-keys.ts';
import type { Route } from '../kit/route.tsx';
import { useWrite } from '../kit/write/use-write.tsx';

const namedBalance = (member: Member): Action<Member> => ({
  ...setMemberBalance,
  form: { ...balanceForm, title: joined([balanceForm.title, describeMember(member).title], ' · ') },
});

function Members() {
  const write = useWrite();
  // Fetching starts from the group that the list is filtered by.
  const filtered = useRef<Draft>({});
  const list = useMemo(
    (): typeof memberList => ({
      ...memberList,
      fetch(session, filter, page) {
        filtered.current = { group: filter.group ?? '' };
        return memberList.fetch(session, filter, page);
      },
    }),
    [],
  );
  const keyOf = ({ key, label }: Action<Member>, run: () => void, locked?: Binding['disabled']): Binding => ({
    keys: [key],
    label,
    hint: true,
    disabled: write.disabled ?? locked,
    run,
  });
  return (
    <ListView
      list={list}
      keys={(row) => [
        keyOf(
          setMemberBalance,
          () => row && write.act(namedBalance(row), [row]),
          row ? setMemberBalance.unavailable?.(row) : noRow,
        ),
        keyOf(fetchMembers, () => write.act(fetchMembers, [], { initial: filtered.current })),
        keyOf(clearAllMembers, () => write.act(clearAllMembers, [])),
      ]}
    />
  );
}

export const membersRoute: Route = { name: 'Telegram', title: memberList.title, View: Members };
