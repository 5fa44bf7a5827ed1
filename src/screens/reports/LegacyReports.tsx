import type { Id } from '../../domain/ids.ts';
import { balanceReportList, betBehind, betDetailList, betReportList } from '../../operations/reports/legacy-reports.ts';
import { t } from '../../text/phrase.ts';
import type { Binding } from '../../ui/keys.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { useDetail } from '../kit/route.tsx';

const details = {
  order: { keys: ['v'], label: t('注单', 'Order'), reason: t('这一行没有注单', 'This row has no bet order') },
  bill: { keys: ['b'], label: t('账单', 'Bill'), reason: t('这一行没有账单', 'This row has no bill') },
};

function useBetDetail() {
  const open = useDetail();
  return (of: keyof typeof details, id: Id | null | undefined): Binding => {
    const { reason, ...binding } = details[of];
    return {
      ...binding,
      hint: true,
      disabled: id ? undefined : reason,
      onPress: () => id && open(betDetailList, { [of]: id }),
    };
  };
}

export function BetReport() {
  const detail = useBetDetail();
  return <ListView list={betReportList} keys={(row) => [detail('order', row?.OId), detail('bill', row?.OLimitId)]} />;
}

export function BalanceReport() {
  const detail = useBetDetail();
  return <ListView list={balanceReportList} keys={(row) => [detail('order', row && betBehind(row))]} />;
}
