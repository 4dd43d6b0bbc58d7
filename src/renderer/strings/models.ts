import { count } from './count.ts';

const en = {
  welcome: {
    title: 'Welcome to Jiyao',
    promise: 'Transcripts and notes, written on this computer while you talk.',
    models: 'Models',
    you: 'You',
    download: (size: string) => `Download ${size}`,
    noWait: 'You can record at once. Missing models download when they are needed.',
    sample: 'Try the sample meeting',
    sampleName: 'the sample meeting',
    start: 'Get started',
  },
  models: {
    automatic: (name: string) => `Automatic (${name})`,
    builtIn: 'Built-in writer',
    purposes: { speech: 'Speech to text', notes: 'Notes and summaries', speakers: 'Telling speakers apart' },
    stages: { downloading: 'Downloading', converting: 'Preparing', done: 'Ready' },
    multilingual: 'Multilingual',
    installed: 'Installed',
    download: 'Download',
    downloads: (size: string) => `downloads ${size}`,
    useFolder: 'Use a folder I already have…',
    folderInBrowser: 'Already have models? Run “jiyao models add FOLDER”.',
    added: (names: string) => `Added ${names}`,
  },
  remote: {
    enable: 'Use a model on a server',
    enableHint:
      'Ollama, or any OpenAI-compatible server. Meeting and clipboard text is sent to it, with passwords and card numbers masked. Audio and private meetings are not.',
    url: 'Address',
    urlHint: 'Usually ends in /v1.',
    model: 'Model',
    key: 'API key',
    keyHint: 'Only if the server asks for one.',
    keyStored: 'Kept in the system’s secret store.',
    connection: 'Connection',
    check: 'Check',
    checking: 'Checking…',
    connected: (models: number) => `Connected. The server has ${count(models, 'model')}.`,
    sending: (host: string) => `Text is sent to ${host}`,
  },
};

const zh: typeof en = {
  welcome: {
    title: '欢迎使用 Jiyao',
    promise: '边开会，边在这台电脑上生成转写和纪要。',
    models: '模型',
    you: '关于你',
    download: (size) => `下载 ${size}`,
    noWait: '现在就可以录音，缺少的模型会在需要时下载。',
    sample: '试试示例会议',
    sampleName: '示例会议',
    start: '开始使用',
  },
  models: {
    automatic: (name) => `自动（${name}）`,
    builtIn: '内置规则',
    purposes: { speech: '语音转文字', notes: '纪要与摘要', speakers: '区分发言人' },
    stages: { downloading: '正在下载', converting: '正在准备', done: '已就绪' },
    multilingual: '多语言',
    installed: '已安装',
    download: '下载',
    downloads: (size) => `需下载 ${size}`,
    useFolder: '使用已有的模型文件夹…',
    folderInBrowser: '已有模型？运行“jiyao models add 文件夹”即可。',
    added: (names) => `已添加 ${names}`,
  },
  remote: {
    enable: '使用服务器上的模型',
    enableHint:
      '支持 Ollama 和任何兼容 OpenAI 的服务器。会议和剪贴板的文字会发送给它，密码和卡号会先被遮盖；音频和私密会议不会发送。',
    url: '地址',
    urlHint: '通常以 /v1 结尾。',
    model: '模型',
    key: 'API 密钥',
    keyHint: '服务器要求时才需要填写。',
    keyStored: '已存入系统的密钥库。',
    connection: '连接',
    check: '检查',
    checking: '正在检查…',
    connected: (models) => `已连接，服务器上有 ${models} 个模型。`,
    sending: (host) => `文字会发送到 ${host}`,
  },
};

export const models = { en, zh };
