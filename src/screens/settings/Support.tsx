import { agentList, questionList } from '../../operations/settings/support.ts';
import { t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { KeyScope } from '../../ui/keys.tsx';
import { Area } from '../../ui/Panel.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { usePanes } from '../kit/navigation.ts';
import type { Route } from '../kit/route.tsx';

function Support() {
  const { height } = useRoom();
  const [pane] = usePanes(2);
  const upper = Math.floor(height * 0.4);
  return (
    <Area>
      <Area height={upper}>
        <KeyScope active={pane === 0}>
          <ListView list={agentList} />
        </KeyScope>
      </Area>
      <Area height={height - upper}>
        <KeyScope active={pane === 1}>
          <ListView list={questionList} />
        </KeyScope>
      </Area>
    </Area>
  );
}

export const supportRoute: Route = {
  name: 'CustomerServiceManage',
  title: t('客服配置', 'Support setup'),
  View: Support,
};
