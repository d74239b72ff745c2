mod fitting;
mod importing;
mod mutation;
mod replaying;
mod responses;
mod sheets;
mod support;
