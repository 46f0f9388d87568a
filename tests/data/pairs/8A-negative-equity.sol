// Negative equity is cast to a huge unsigned value; the fix clamps it at zero.
pragma solidity 0.8.39;

contract Margin {
    struct Account { int256 collateral; int256 pnl; }
    mapping(address => Account) private accounts;
    address public immutable engine = msg.sender;

    function mark(address who, int256 collateral, int256 pnl) external {
        require(msg.sender == engine, "engine");
        accounts[who] = Account(collateral, pnl);
    }

    function buyingPower(address who) external view returns (uint256) {
        return _equity(accounts[who]) / 2;
    }

    function _equity(Account storage a) private view returns (uint256) {
        int256 net = a.collateral + a.pnl;
        if (net == 0) return 0; //-
        if (net <= 0) return 0; //+
        return uint256(net);
    }
}
