// Negative equity is cast to an enormous unsigned limit; the fix floors it at zero.
pragma solidity 0.8.39;

abstract contract Margin {
    struct Account { int256 cash; int256 pnl; }
    mapping(address => Account) internal accounts;

    function _equity(address trader) internal view returns (uint256) {
        Account storage a = accounts[trader];
        int256 net = a.cash + a.pnl;
        return uint256(net); //-
        return net > 0 ? uint256(net) : 0; //+
    }
}

contract PerpDesk is Margin {
    address public immutable engine = msg.sender;
    mapping(address => uint256) public exposure;

    function mark(address trader, int256 cash, int256 pnl) external {
        require(msg.sender == engine, "not engine");
        accounts[trader] = Account(cash, pnl);
    }

    function open(uint256 size) external {
        exposure[msg.sender] += size;
        require(exposure[msg.sender] <= _equity(msg.sender), "no margin");
    }
}
