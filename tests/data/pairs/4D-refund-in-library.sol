// One rejecting backer reverts the refund loop through a library; the fix credits failed refunds.
pragma solidity 0.8.39;

library Pay {
    function attempt(address to, uint256 v) internal returns (bool ok) {
        ok = payable(to).send(v);
    }

    function safeSend(address to, uint256 v) internal {
        require(attempt(to, v), "send");
    }
}

contract Campaign {
    struct Pledge { address backer; uint256 amount; }
    Pledge[] public pledges;
    mapping(address => uint256) public credit;
    address public immutable host = msg.sender;
    bool public cancelled;

    function pledge() external payable {
        require(!cancelled && pledges.length < 100, "closed");
        pledges.push(Pledge(msg.sender, msg.value));
    }

    function cancel() external {
        require(msg.sender == host && !cancelled, "denied");
        cancelled = true;
        for (uint256 i; i < pledges.length; ++i) {
            Pledge storage p = pledges[i];
            Pay.safeSend(p.backer, p.amount); //-
            if (!Pay.attempt(p.backer, p.amount)) credit[p.backer] += p.amount; //+
        }
    }
    function claim() external { //+
        uint256 v = credit[msg.sender]; //+
        credit[msg.sender] = 0; //+
        (bool ok, ) = msg.sender.call{value: v}(""); //+
        require(ok, "claim"); //+
    } //+
}
