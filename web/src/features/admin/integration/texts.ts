import { defineLabels, defineTexts } from '../../../lib/i18n/texts';

/** Words that several of these pages share. */
export const shared = defineTexts({
  all: ['All', '全部'],
  state: ['State', '状态'],
  retry: ['Retry', '重试'],
  discard: ['Discard', '丢弃'],
  discarded: ['Discarded', '已丢弃'],
  discardTitle: ['Discard “{name}”?', '丢弃“{name}”？'],
  discardHint: [
    'It will never be delivered, and this cannot be undone.',
    '丢弃后将不再投递，且无法恢复。',
  ],
  details: ['Details', '详情'],
  refresh: ['Refresh', '刷新'],
  key: ['Correlation key', '关联键'],
  variables: ['Variables', '变量'],
  variablesHint: ['Optional. JSON, such as {example}', '选填。JSON 格式，例如 {example}'],
  notAnObject: ['The variables are not a JSON object.', '变量不是 JSON 对象。'],
});

/** What became of a message or an event that was sent, or sent again. */
export const outcomeLabel = defineLabels({
  delivered: ['Delivered', '已投递'],
  duplicate: ['This message had come before. Nothing moved.', '该消息此前已收到，未做任何改变。'],
  buffered: ['Buffered until a request waits for it', '已暂存，待有申请等待时投递'],
});
