import { useMemo, useRef } from 'react';
import type { Action } from '../../operations/declare/action.ts';
import type { Draft } from '../../operations/declare/fields.ts';
import { balanceForm, setMemberBalance } from '../../operations/people/member-balance.ts';
import { describeMember, type Member } from '../../operations/people/member-lookup.ts';
import { clearAllMembers, fetchMembers, memberList } from '../../operations/people/members.ts';
import { joined } from '../../text/phrase.ts';
import type { Binding } from '../../ui/keys.tsx';
import { ListView } from '../list/ListView.tsx';
import { noRow } from '../list/use-row-keys.ts';
import type { Route } from '../route.tsx';
import { useWrite } from '../write/use-write.tsx';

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
