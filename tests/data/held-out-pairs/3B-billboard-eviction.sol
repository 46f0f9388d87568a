// A tenant that rejects its refund can never be outbid; the fix credits the refund for later withdrawal.
pragma solidity 0.8.39;

abstract contract Refunds {
    mapping(address => uint256) public credit;

    function takeCredit() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(msg.sender, amount);
    }

    function _push(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "push failed");
    }
}

contract Billboard is Refunds {
    struct Lease { address tenant; uint256 stake; string text; }
    Lease public lease;

    function outbid(string calldata text) external payable {
        Lease memory old = lease;
        require(msg.value > old.stake, "too low");
        lease = Lease(msg.sender, msg.value, text);
        if (old.stake == 0) return;
        _push(old.tenant, old.stake); //-
        credit[old.tenant] += old.stake; //+
    }
}
