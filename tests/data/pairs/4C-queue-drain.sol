// Settlement drains an unbounded queue in one go; the fix handles a batch and keeps a cursor.
pragma solidity 0.8.39;

contract RedemptionQueue {
    struct Request { address account; uint256 amount; }
    mapping(uint256 => Request) private queue;
    mapping(address => uint256) public settled;
    uint256 public head;
    uint256 public tail;

    function request() external payable {
        queue[tail++] = Request(msg.sender, msg.value);
    }

    function settle() external {
        uint256 end = tail;
        if (end - head > 50) end = head + 50; //+
        while (head < end) {
            _settle(queue[head++]);
        }
    }

    function claim() external {
        uint256 amount = settled[msg.sender];
        settled[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "claim");
    }

    function _settle(Request storage r) private {
        settled[r.account] += r.amount;
    }
}
