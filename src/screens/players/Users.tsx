import { userAccountEditor, userAccountList } from '../../operations/players/user-accounts.ts';
import { userEditor, userList, userStateEditor } from '../../operations/players/users.ts';
import { t } from '../../text/phrase.ts';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import type { Route, RouteProps } from '../kit/route.tsx';
import { StoredImage } from '../kit/StoredImage.tsx';

const edit = t('编辑', 'Edit');

function Users({ uid }: RouteProps) {
  const editors = useEditors();
  return (
    <ListView
      list={userList}
      initialFilter={uid ? { search: uid } : {}}
      keys={(row) => [
        editors.key('e', edit, row && userEditor(row)),
        editors.key('t', t('状态', 'State'), row && userStateEditor(row)),
      ]}
    />
  );
}

function UserAccounts({ uid }: RouteProps) {
  const editors = useEditors();
  return (
    <ListView
      list={userAccountList}
      initialFilter={uid ? { user: uid } : {}}
      keys={(row) => [editors.key('e', edit, row && userAccountEditor(row))]}
      detail={({ qrCode }) => (qrCode ? <StoredImage path={qrCode} /> : undefined)}
    />
  );
}

export const usersRoute: Route = { name: 'UserManage', title: userList.title, View: Users };
export const userAccountsRoute: Route = { name: 'UserAccount', title: userAccountList.title, View: UserAccounts };
